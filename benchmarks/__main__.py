"""python benchmarks [SECTION...] prints each figure beside its target."""

import argparse
import os
import platform
import tempfile

import against_peers
import commands
import on_the_web
import other_kinds
import steadiness

SECTIONS = {
    "once": against_peers.one_run,
    "peers": against_peers.class_rates,
    "kinds": other_kinds.class_rates,
    "commands": commands.single_runs,
    "class": commands.whole_class,
    "large": commands.large_inputs,
    "web": on_the_web.web,
    "steady": steadiness.twenty_times,
    "huge": commands.huge_class,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", help=f"{', '.join(SECTIONS)} (default: all but huge)")
names = parser.parse_args().sections or list(SECTIONS)[:-1]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
print(f"{os.cpu_count()} cores, {platform.platform()}, Python {platform.python_version()}")
for name in names:
    with tempfile.TemporaryDirectory(prefix="judge-benchmark-") as folder:
        os.chdir(folder)
        os.environ["JUDGE_CACHE_DIR"] = os.path.join(folder, "cache")
        print(f"\n{name}")
        for label, figure, target in SECTIONS[name]():
            print(f"  {label:58}{figure:>32}   {target}", flush=True)
        os.chdir("/")
