"""A model in the format of Knuth's DLX programs, if it is an exact cover."""

from collections.abc import Iterator, Sequence

from satpuzzle.engines.search.cover import with_slack
from satpuzzle.errors import PuzzleError
from satpuzzle.model import Constraint, Model


def dlx_lines(model: Model, labels: Sequence[str]) -> Iterator[str]:
    """Option n is variable n. Further options leave an item empty, where DLX needs one to."""
    # A rule that never holds is an item that no option has.
    constraints = [Constraint((), 1, 1, c.label) if c.never_holds else c for c in model.constraints]
    for constraint in constraints:
        if not constraint.is_exclusive or min(constraint.literals, default=1) < 0:
            cause = "which asks for more than at most or exactly one"
            raise PuzzleError(f"DLX cannot hold the rule {str(constraint.label)!a}, {cause}")
    items, options = with_slack(Model(model.size, constraints))
    if not any(item.low for item in items):  # the line of items cannot be empty
        items, options = [*items, Constraint((options + 1,), 1, 1)], options + 1
    return _lines(sorted(items, key=lambda item: not item.low), options, labels)


def _lines(items: list[Constraint], options: int, labels: Sequence[str]) -> Iterator[str]:
    """Names have at most 8 characters, so the comments say what they stand for."""
    names = [f"i{number}" for number in range(1, len(items) + 1)]
    taken: list[list[str]] = [[] for _ in range(options)]
    for name, item in zip(names, items):
        yield f"| {name}: {ascii(str(item.label) or 'one or none')[1:-1]}\n"
        for variable in item.literals:
            taken[variable - 1].append(name)
    yield from (f"| option {number}: {label}\n" for number, label in enumerate(labels, 1))
    primary = sum(item.low > 0 for item in items)
    yield " ".join([*names[:primary], *["|"] * (primary < len(names)), *names[primary:]]) + "\n"
    yield from (" ".join(option) + "\n" for option in taken)
