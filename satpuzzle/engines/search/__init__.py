"""The `search` engine: depth-first search over bitsets, compiled by Numba."""
