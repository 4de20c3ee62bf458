"""Makes inputs: draws random ones, and shrinks failing ones."""
