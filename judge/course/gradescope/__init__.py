"""The autograder for Gradescope: building it, and running it there."""
