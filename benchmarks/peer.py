"""peer.py bare|forked|evalplus CASES FILE... prints 1 for a file that passes every case, else 0."""

import gc
import json
import os
import sys


def bare(source, cases):
    namespace = {"__name__": "submission"}
    exec(compile(source, "submission.py", "exec"), namespace)
    function = namespace["k_means_assignment"]
    results = [function(*case["args"]) for case in cases]
    return results == [case["expected"] for case in cases]


def forked(source, cases):
    """The least that keeps students apart: a process each. Nothing is confined, timed or told."""
    if "numpy" in source and "numpy" not in sys.modules:
        __import__("numpy")
    gc.freeze()
    if not (pid := os.fork()):
        os._exit(not bare(source, cases))
    return os.waitpid(pid, 0)[1] == 0


def evalplus(source, cases):
    from evalplus.eval import PASS, untrusted_check

    inputs, expected = ([case[key] for case in cases] for key in ("args", "expected"))
    times = [0.3] * len(cases)
    status, _ = untrusted_check(
        "humaneval", source, inputs, "k_means_assignment", expected, 0, times
    )
    return status == PASS


check = {"bare": bare, "forked": forked, "evalplus": evalplus}[sys.argv[1]]
with open(sys.argv[2]) as file:
    all_cases = json.load(file)
for path in sys.argv[3:]:
    with open(path) as file:
        print(int(check(file.read(), all_cases)), flush=True)
