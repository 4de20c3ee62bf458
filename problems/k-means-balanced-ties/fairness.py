"""The sizes are whole numbers, so a case is fair when each set of nearest centroids is."""

import importlib

assignment = importlib.import_module("k-means-assignment.fairness")
accept = assignment.accept
has_no_tie = assignment.has_no_tie
