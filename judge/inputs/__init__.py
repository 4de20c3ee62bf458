"""Decides which inputs a problem allows, draws random ones and shrinks failing ones."""
