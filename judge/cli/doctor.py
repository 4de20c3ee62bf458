"""`judge doctor`"""

import platform
import sys
from argparse import Namespace

from judge.report.style import style_for
from judge.sandbox.doctor.checks import run_checks
from judge.sandbox.sandbox import Sandbox


def main(_options: Namespace) -> int:
    style = style_for(sys.stdout)
    machine = f"{platform.system()} {platform.release()} on {platform.machine()}"
    print(style(f"{machine}, Python {platform.python_version()}", "dim"), flush=True)
    with Sandbox(confined=True) as sandbox:
        checks = list(run_checks(sandbox))
    print(f"Sandbox: {', '.join(sandbox.layers)} and resource limits\n\nA submission")
    for claim, holds in checks:
        print(f"  ✓ {claim}" if holds else style(f"  ✗ {claim}: this does not hold", "red"))
    if all(holds for _, holds in checks):
        print("\n" + style("Every guard holds.", "bold", "green"))
        return 0
    print("\n" + style("Do not judge other people's code on this machine.", "bold", "red"))
    return 3
