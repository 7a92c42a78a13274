"""Cells, drawings and shapes on the square and cubic lattices. Nothing here knows a puzzle."""
