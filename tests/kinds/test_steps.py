"""Classes, several functions, closures and doctests."""

import pytest
from support import cli, make_open_problem, make_problem, run, write

import judge

STACK = """
class Stack:
    def __init__(self):
        self.items = []
    def push(self, item):
        self.items.append(item)
    def pop(self):
        return self.items.pop()
    def __len__(self):
        return len(self.items)
    def __repr__(self):
        return f"Stack({self.items})"
"""
STEPS = """
may_raise: [IndexError]
cases:
  - visible: true
    steps: |
      s = Stack()
      s.push(3)
      s.push(4)
      s.pop()
      s.pop()
      s.pop()
      s
"""


def test_a_class_that_stores_things_differently_is_right():
    make_open_problem(STACK, STEPS)
    assert run(STACK.replace("items", "_pile") + "print(Stack().pop())").verdict == "AC"


def test_a_wrong_class_is_shown_the_steps_up_to_the_failure():
    make_open_problem(STACK, STEPS)
    result = run(STACK.replace("items.pop()", "items.pop(0)"))
    assert result.verdict == "WA"
    assert result.counterexample.steps == ["s = Stack()", "s.push(3)", "s.push(4)", "s.pop()"]
    assert result.counterexample.expected == 4
    assert result.counterexample.got == 3


@pytest.mark.parametrize(
    ("old", "new", "verdict", "words"),
    [
        ("self.items.pop()", "self.items.pop() if self.items else None", "WA", "raise IndexError"),
        ("return self.items.pop()", "print(self.items.pop())", "WA", "with `return`"),
        ("def pop", "def take", "RE", "no attribute 'pop'"),
        ("class Stack", "class stack", "CE", "Rename it to Stack"),
        ("self.items.append(item)", "print(item); self.items.append(item)", "AC", ""),
    ],
)
def test_each_slip_in_a_class_is_explained(old, new, verdict, words):
    make_open_problem(STACK, STEPS)
    result = run(STACK.replace(old, new))
    assert result.verdict == verdict
    assert words in " ".join(judge.to_text(result).split())


def test_a_problem_is_found_by_its_class():
    make_open_problem(STACK, STEPS)
    assert run(STACK, None).problem == "test"


def test_an_exception_that_the_author_did_not_allow_is_the_authors_error():
    make_open_problem(STACK, STEPS.replace("may_raise: [IndexError]", ""))
    result = run(STACK)
    assert result.verdict == "JE"
    assert "may_raise" in result.reason


def test_messages_are_compared_only_when_asked():
    source = "def f(): raise ValueError('{}')"
    for compare, verdict in [("", "AC"), ("compare: {messages: true}", "WA")]:
        make_problem(source.format("a"), f"{compare}\ncases: [{{args: [], raises: ValueError}}]")
        assert run(source.format("b")).verdict == verdict


DOCTEST = """
cases:
  - steps: |
      >>> s = Stack()
      >>> s.push(1)
      >>> s
      Stack([1])
      >>> s.pop()
      1
      >>> s.pop()
      Traceback (most recent call last):
      IndexError: pop from empty list
"""


def test_a_doctest_also_holds_a_class_to_its_repr():
    make_open_problem(STACK, DOCTEST)
    assert run(STACK).verdict == "AC"
    assert run(STACK.replace("Stack({", "Pile({")).verdict == "WA"


def test_a_doctests_answers_are_checked_against_the_reference():
    make_open_problem(STACK, DOCTEST.replace("      1\n", "      2\n"))
    assert "For `s.pop()` it gives '1', not '2'" in run(STACK).reason


def test_closures_and_lambdas():
    source = "def twice(f): return lambda x: f(f(x))"
    make_open_problem(source, 'cases: [{steps: "g = twice(lambda x: x + 3); g; g(1)"}]')
    named = "def twice(f):\n    def g(x): return f(f(x))\n    return g"
    assert run(named).verdict == "AC"
    assert run("def twice(f): return f").verdict == "WA"


def test_one_of_several_functions_earns_its_own_points():
    make_open_problem("def a(): return 1\ndef b(): return 2", "cases: [{steps: a()}, {steps: b()}]")
    assert run("def b(): return 2").score == 50
    assert run("def a(): return (\ndef b(): return 2").score == 50


def test_a_built_in_does_not_stand_in_for_a_missing_function():
    source = "def max(a, b): return a if a > b else b\ndef g(): return 1"
    make_open_problem(source, 'cases: [{steps: "max(1, 2)"}, {steps: g()}]')
    assert run("def g(): return 1").score == 50


def test_steps_bring_the_references_imports():
    source = "import numpy as np\ndef total(a): return float(np.sum(a))"
    make_open_problem(source, 'cases: [{steps: "total(np.arange(4))"}]')
    assert run("def total(a): return float(sum(a))").verdict == "AC"


def test_a_method_is_called_on_a_new_instance():
    source = "class Solution:\n    def f(self, x): return x + {}"
    spec = "function: Solution.f\narguments: {x: int}\nrandom: 20"
    make_open_problem(source.format(1), spec)
    assert run(source.format(1), None).verdict == "AC"
    assert "Solution().f(0)" in judge.to_text(run(source.format(2)))


def test_keyword_arguments_are_passed_and_drawn():
    source = "def f(x, *, double=False): return x * {}"
    right = source.format("(1 + double)")
    for spec in [
        'cases: [{call: "f(2, double=True)"}]',
        "arguments: {x: int, double: bool}\nrandom: 20",
    ]:
        make_problem(right, spec)
        assert run(right).verdict == "AC"
        assert "double=True)" in judge.to_text(run(source.format(1)))


def test_a_function_that_prints():
    spec = "compare: {stdout: lines}\narguments: {n: {type: int, min: 0, max: 9}}\nrandom: 10"
    make_problem("def f(n): print('*' * n)", spec)
    assert run("def f(n): print('*' * n + ' ')").verdict == "AC"
    assert "asks you to print" in run("def f(n): return '*' * n if n else None").hints[0]
    assert run("def f(n): print('*' * min(n, 3))").counterexample.args == {"n": 4}


@pytest.mark.parametrize(
    ("word", "body"),
    [
        ("for", "for _ in 'a': return 1"),
        ("while", "while True: return 1"),
        ("comprehension", "return len([0 for _ in 'a'])"),
        ("recursion", "return 1 if n else f(1)"),
    ],
)
def test_forbidden_syntax(word, body):
    make_problem("def f(): return 1", f"forbid: {{syntax: [{word}]}}\ncases: [{{args: []}}]")
    result = run(f"def f(n=0):\n    {body}")
    assert result.verdict == "RE"
    assert "does not allow" in result.reason
    assert run("def f():\n    'for, while'\n    return 1").verdict == "AC"


def test_a_checker_judges_a_random_function_over_many_draws():
    source = "import random\ndef roll(): return {}"
    checker = """
        def check(arguments, expected, got):
            return all(800 < got.count(face) < 1200 for face in range(1, 7)) or "It is not fair."
    """
    spec = 'checker: fair.py\ncases: [{steps: "[roll() for _ in range(6000)]"}]'
    make_open_problem(source.format("random.randint(1, 6)"), spec, fair=checker)
    assert run(source.format("int(random.random() * 6) + 1")).verdict == "AC"
    assert run(source.format("random.randrange(1, 6)")).reason == "It is not fair."


SEQUENCES = """
may_raise: [IndexError]
random:
  - class: Stack
    methods:
      push: {item: int}
      pop: {}
      len(self): {}
"""


def test_a_sequence_of_calls_shrinks_to_the_fewest_steps_and_smallest_values():
    make_open_problem(STACK, SEQUENCES)
    assert run(STACK).verdict == "AC"
    steps = run(STACK.replace("items.pop()", "items.pop(0)")).counterexample.steps
    assert steps[0] == "stack = Stack()"
    assert sorted(steps[1:3]) == ["stack.push(0)", "stack.push(1)"]
    assert steps[3:] == ["stack.pop()"]


def test_a_list_that_all_objects_share_is_named():
    make_open_problem(STACK, SEQUENCES)
    result = run(STACK.replace("    def __init__(self):\n        self.items", "    items"))
    assert result.verdict == "WA"
    assert "shared by its objects" in result.hints[0]


def test_a_named_mistake_is_recognised_in_a_class():
    wrong = STACK.replace("items.pop()", "items.pop(0)")
    make_open_problem(STACK, SEQUENCES + "mistakes: [{like: q.py, hint: A queue.}]", q=wrong)
    assert run(wrong.replace("items", "pile")).hints == ("A queue.",)


def test_drawn_values_can_be_given_to_steps():
    spec = """
        arguments: {xs: "list[int]"}
        random:
          - steps: |
              s = Stack()
              for x in xs: s.push(x)
              len(s)
    """
    make_open_problem(STACK, spec)
    result = run(STACK.replace("len(self.items)", "len(set(self.items))"))
    assert result.counterexample.steps[0] == "xs = [0, 0]"


@pytest.mark.parametrize(
    ("spec", "line", "words"),
    [
        ("cases:\n  - steps: |\n      s = Stack()\n      s.push(", 7, "was never closed"),
        ("cases:\n  - {steps: Stack(), args: []}", 5, "not both"),
        ("cases:\n  - {args: []}", 5, "needs the problem's `function`"),
        ("cases:\n  - {name: a}", 5, "a case needs"),
        ("cases:\n  - {stdin: a, expect: 1}", 5, "use `stdout`"),
        ("cases:\n  - {stdin: a, files: {../a: b}}", 5, "cannot name a file"),
        ("cases: [{stdin: a}]\nfiles: [missing.csv]", 5, "No such file"),
        ("cases: [{stdin: a}]\nfiles: [reference.py]", 5, "holds the answers"),
        ("cases: [{stdin: a}]\ncompare: {stdout: line}", 5, "lines or"),
        ("cases: [{stdin: a}]\nforbid: {syntax: [loops]}", 5, "for or while"),
        ("random:\n  - class: Stack\n    methods:\n      psh: {}", 7, "did you mean `push`"),
        ("random:\n  - class: Stack\n    methods:\n      push: {}", 7, "declare each"),
        ("random:\n  - class: Stak\n    methods:\n      pop: {}", 5, "did you mean `Stack`"),
    ],
)
def test_a_mistake_in_the_yaml_is_refused_with_its_line_and_the_fix(spec, line, words):
    make_open_problem(STACK, spec)
    done = cli("run", write("a.py", STACK), "--problem", "test")
    assert done.returncode == 2
    assert f"problem.yaml:{line}: " in done.stderr
    assert words in done.stderr
