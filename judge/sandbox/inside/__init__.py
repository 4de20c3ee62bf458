"""The code of the fork server and its children. It imports as little as it can."""
