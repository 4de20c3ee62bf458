#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[ -d "$here/judge" ] || here=/autograder/source

make_environment() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null &&
            "$python" -m venv --clear "$here/venv" && return
    done
    return 1
}

if ! make_environment; then  # Ubuntu 22.04, the default image, has Python 3.10.
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install -y python3.11 python3.11-venv || apt-get install -y python3 python3-venv
    make_environment
fi
"$here/venv/bin/python" -m pip install --quiet @PACKAGES@
"$here/venv/bin/python" -m compileall -q "$here/judge"
chmod go-rwx "$here/suites" "$here/settings.json"

# Where the sandbox needs a chroot, this saves each submission the time to fill it.
cd "$here"
JUDGE_CACHE_DIR="$here/cache" venv/bin/python -c '
from judge.course.gradescope.autograde import warm_up
warm_up(".")' || echo "Code could not be confined while the image was built. Try one submission."
