"""Runs untrusted functions and measures them. It knows nothing of problems or verdicts."""
