"""The sizes are whole numbers, so a case is fair when each set of nearest centroids is."""

import importlib

_assignment = importlib.import_module("k-means-assignment.fairness")
accept = _assignment.accept
has_no_tie = _assignment.has_no_tie
