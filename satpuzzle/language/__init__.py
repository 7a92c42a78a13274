"""The rule language: from the text of an expression to terms over a board's unknowns."""
