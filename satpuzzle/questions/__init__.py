"""The questions that can be asked of a puzzle, one a module."""
