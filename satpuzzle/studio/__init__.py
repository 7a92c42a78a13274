"""A local page on which a setter draws a puzzle, and sees at once whether it is unique."""
