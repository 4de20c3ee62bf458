"""The records that pass between the parts. They hold data, and run nothing."""
