"""Lets tests in one process use a submission in another, as if they had imported it."""

import builtins
from typing import Any

# A test may patch `open` or `sorted` and count the calls, so the bridge keeps the real ones.
REAL_BUILTINS: Any = vars(builtins).copy()
