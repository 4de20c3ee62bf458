import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.uploads.names import read_names


@pytest.mark.parametrize(
    ("name", "sender"),
    [
        ("studentone_1234_98765_work.py", ("studentone", "1234", False, "work.py")),
        ("élève_deux_LATE_1234_98765_work-2.py", ("élève_deux", "1234", True, "work-2.py")),
        (
            "first_12345_987654_hw_20270104_123000_a.py",
            ("first", "12345", False, "hw_20270104_123000_a.py"),
        ),
        ("group_7_1234_98765_hw_1_2_a.py", ("group_7", "1234", False, "hw_1_2_a.py")),
        ("LATE_anon_1234_98765_work.py", ("anon", "1234", True, "work.py")),
        ("studentone_1234_text.html", ("studentone", "1234", False, "text.html")),
        ("LATE_anon_Zq7Lm_9003_a_1_2_b.py", ("anon", "Zq7Lm", True, "a_1_2_b.py")),
        ("anon_aB3xK_link.html", ("anon", "aB3xK", False, "link.html")),
        ("one_student1234_question_55_98765_a.py", ("one_student", "1234", False, "a.py")),
        ("one_1234_98765_a9_question_1_2_b.py", ("one", "1234", False, "a9_question_1_2_b.py")),
        ("one_1234_98765_a_77_text.html", ("one", "1234", False, "a_77_text.html")),
        ("Default group_assignsubmission_file", ("Default group", "", False, "")),
        ("Lab 1_user1_poging_2027-01-02-10-11-12_a.py", ("user1", "user1", False, "a.py")),
        (
            "12-345 - Student One - 12 March, 2026 1159 PM - a.py",
            ("Student One", "12", False, "a.py"),
        ),
        ("12-345 - s123 Student One - 2 mrt. 2027 2359", ("Student One", "12", False, "")),
        (
            "12-345 - 98765 - Student One - 2027-01-02 2359 - a - b.py",
            ("Student One", "12", False, "a - b.py"),
        ),
        ("Student One_77_assignsubmission_file", ("Student One", "77", False, "")),
        ("Student One_77_assignsubmission_file_", ("Student One", "77", False, "")),
        ("Participant_77_assignsubmission_file_a_b.py", ("Participant", "77", False, "a_b.py")),
        ("Lab 1_user1_attempt_2027-01-02-10-11-12_a.py", ("user1", "user1", False, "a.py")),
        ("12-345 - Student One - Jan 2, 2027 905 PM - a.py", ("Student One", "12", False, "a.py")),
        ("12-345 - Student One - Jan 2, 2027 1205 AM", ("Student One", "12", False, "")),
    ],
)
def test_a_platforms_name_is_read(name, sender):
    assert read_names([name])[name][:4] == sender


def test_underscores_in_blackboard_names_are_told_apart():
    names = [f"lab_1_{user}_attempt_2027-01-02-10-11-12_a.py" for user in ("user_a", "other_b")]
    assert [sender.id for sender in read_names(names).values()] == ["user_a", "other_b"]


def test_brightspace_attempts_are_ordered_by_time():
    times = [
        "Dec 31, 2026 1159 PM",
        "Jan 2, 2027 1205 AM",
        "Jan 2, 2027 905 AM",
        "Jan 2, 2027 105 PM",
        "3 janv. 2027 09h05",
        "2027-01-03 2359",
        "1 February, 2027 1159 PM",
        "2 mrt 2027 0800",
    ]
    orders = [one.order for one in read_names([f"1-2 - S - {when}" for when in times]).values()]
    assert orders == sorted(set(orders))


@pytest.mark.parametrize(
    "names",
    [
        ["hw_2027_1_first.py", "hw_2027_1_second.py"],
        ["first_1_2_hw.py", "second_1_3_hw.py"],
        ["a_1_2_b.py", "c.py", "d.py"],
    ],
)
def test_peoples_own_names_are_not_taken_for_canvas(names):
    assert read_names(names) == {}


pieces = st.sampled_from(
    [
        "_",
        "1",
        "22",
        "a",
        ".py",
        "LATE",
        " - ",
        "-",
        "_attempt_",
        "_assignsubmission_file",
        "²",
        "\n",
    ]
) | st.sampled_from(["2027-13-45-99-99-99", "Foo 99, 2027 999 PM", "1-2 - a - "])


@given(st.lists(st.lists(pieces, max_size=9).map("".join), max_size=4))
def test_any_names_are_read(names):
    assert all(sender.student and sender.platform for sender in read_names(names).values())
