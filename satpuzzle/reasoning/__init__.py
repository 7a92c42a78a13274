"""Solving as a player would, to explain and to grade."""
