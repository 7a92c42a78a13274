"""Which engines work on a model, and whose turn it is.

No engine wins everywhere, and nothing cheap tells which will. So unless the options name one,
several take turns, and a bad first choice costs a small factor.
"""
