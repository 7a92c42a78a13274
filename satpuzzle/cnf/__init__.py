"""From a model to clauses, DIMACS text and PySAT's solvers. Only this package imports PySAT."""
