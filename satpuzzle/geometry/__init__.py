"""Cells, drawings and shapes on each lattice, flat or in layers. Nothing here knows a puzzle."""
