"""The online judge: a thin layer over the workers, the database and the reports."""
