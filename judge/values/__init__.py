"""Python values as plain data: their bytes, their types, their text and their comparison."""
