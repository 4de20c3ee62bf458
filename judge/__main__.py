import os
import sys

# `python -m` searches the working folder first, and that may hold a student's `yaml.py`.
if not sys.flags.safe_path:
    sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))

from judge.cli.main import main

main()
