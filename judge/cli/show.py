"""`judge show`"""

import sys
from argparse import Namespace

from judge.problem.catalog import find_problem
from judge.problem.model import Problem, StoredCase
from judge.report.markdown import inline, markdown_lines
from judge.report.style import Style, harmless, style_for
from judge.values.codec import decode
from judge.values.display import show, show_call


def main(options: Namespace) -> int:
    problem, style = find_problem(options.problem), style_for(sys.stdout)
    if options.starter:
        print(harmless(problem.starter), end="")
        return 0
    if options.hints:
        hints = enumerate(problem.spec.get("hints", []), 1)
        lines = [
            line for at, hint in hints for line in style.paragraph(inline(hint), lead=f"{at}. ")
        ]
    elif options.theory:
        lines = markdown_lines(problem.page("theory"), style)
    else:
        lines = _statement(problem, style, options.problem)
    print("\n".join(lines) or f"This problem has no {'hints' if options.hints else 'theory page'}.")
    return 0


def _statement(problem: Problem, style: Style, asked_as: str) -> list[str]:
    spec, limits = problem.spec, problem.limits
    facts = [spec[key] for key in ("topic", "difficulty") if key in spec]
    facts += [f"{limits.seconds * 1000:,g} ms a call", f"{limits.memory_bytes / 2**20:,g} MB"]
    heading = f"{problem.function}({', '.join(problem.parameters)})"
    examples = [line for case in problem.stored if case.visible for line in _example(problem, case)]
    more = {"starter": "the starter code", "hints": "hints", "theory": "the theory"}
    sections = [
        [style(problem.title, "bold"), style(" · ".join(facts), "dim")],
        markdown_lines(problem.page("statement") or f"Write `{heading}`.", style),
        [line for rule in _rules(problem) for line in style.paragraph(rule, lead="")],
        [style("Examples", "bold")] if examples else [],
        ["    " + style(line, "cyan") for line in examples],
        [
            style(f"judge show {asked_as} --{key:<9}{what}", "dim")
            for key, what in more.items()
            if key in spec or key == "starter"
        ],
    ]
    return [line for section in sections if section for line in (*section, "")][:-1]


def _rules(problem: Problem) -> list[str]:
    program = problem.program("", "")
    lists = {
        "You may also import": [*program.packages, *program.helpers],
        "You may not import": program.forbidden_imports,
        "You may not call": program.forbidden_calls,
    }
    rules = [f"{lead} {', '.join(names)}." for lead, names in lists.items() if names]
    unchanged = problem.spec.get("arguments_unchanged")
    return [*rules, "Leave the arguments unchanged."] if unchanged else rules


def _example(problem: Problem, case: StoredCase) -> list[str]:
    lines = [">>> " + show_call(problem.function, decode(case.arguments), 400)]
    if case.raises:
        lines.append(f"raises {case.raises}")
    elif case.expect is not None:
        lines.append(show(decode(case.expect), 400))
    return lines + [
        f"# {problem.parameter(at)} is now {show(value, 400)}" for at, value in case.after.items()
    ]
