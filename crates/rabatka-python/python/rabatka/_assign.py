"""Pickles of these functions from the first release look for them in this module."""

from rabatka._native import assign, assign_batch, lapjv

__all__ = ["assign", "assign_batch", "lapjv"]
