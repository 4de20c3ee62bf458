"""A course of two weeks and three small problems."""

from support import make_open_problem, write

DOUBLE, NEGATE = "def double(x):\n    return 2 * x\n", "def negate(x):\n    return -x\n"
SHOUT = "print(input().upper())\n"
HALF_RIGHT = "def double(x):\n    return abs(2 * x)\n"
ROSTER = (
    "name,id,role,github\nFirst Student,1,,one\nSecond Student,2,,two\nThird Student,3,,two-b\n"
)
NUMBERS = """
function: {name}
arguments: {{x: {{type: int, min: -999, max: 999}}}}
groups: {{shown: 1, hidden: 1}}
cases:
  - {{args: [3], visible: true, group: shown}}
  - {{args: [-876], group: hidden}}
random: [{{count: 20, group: hidden}}]
"""


def write_course(first_due="2020-03-01T17:00+01:00", second="due: 2099-03-08"):
    make_open_problem(DOUBLE, NUMBERS.format(name="double"), "double")
    make_open_problem(NEGATE, NUMBERS.format(name="negate"), "negate")
    make_open_problem(SHOUT, "cases: [{stdin: hi, visible: true}, {stdin: unseen}]", "shout")
    rules = f"due: {first_due}\nlate: {{percent_per_day: 10}}\n"
    write("hw1.yaml", f"format: 1\ntitle: Week 1\nproblems: {{double: 30, negate: 10}}\n{rules}")
    write("hw2.yaml", f"format: 1\ntitle: Week 2\nproblems: {{problems/shout: 20}}\n{second}\n")
    write("class.csv", ROSTER)
