"""A model in the format of Knuth's DLX programs, if each of its rules counts some variables."""

from collections.abc import Iterator, Sequence

from satpuzzle.engines.search.cover import with_slack
from satpuzzle.errors import PuzzleError
from satpuzzle.model import Constraint, Model


def dlx_lines(model: Model, labels: Sequence[str]) -> Iterator[str]:
    """Option n is variable n. Further options leave an item empty, where DLX needs one to."""
    # A rule that never holds is an item that no option has.
    constraints = [Constraint((), 1, 1, c.label) if c.never_holds else c for c in model.constraints]
    for constraint in constraints:
        if constraint.weights or min(constraint.literals, default=1) < 0:
            cause = "which has weights or negated variables"
            rule = f"the rule {str(constraint.label)!a}" if constraint.label.rule else "a rule"
            raise PuzzleError(f"DLX cannot hold {rule}, {cause}")
    items, options = with_slack(Model(model.size, constraints))
    # No multiplicity may be 0, and the line of items cannot be empty. A forced option serves both.
    if not all(item.high for item in items) or not any(item.low for item in items):
        options += 1
        items = [x if x.high else Constraint((*x.literals, options), 1, 1, x.label) for x in items]
        items.append(Constraint((options,), 1, 1))
    return _lines(sorted(items, key=_is_secondary), options, labels)


def _is_secondary(item: Constraint) -> bool:
    return (item.low, item.high) == (0, 1)


def _lines(items: list[Constraint], options: int, labels: Sequence[str]) -> Iterator[str]:
    """Names have at most 8 characters, so the comments say what they stand for."""
    taken: list[list[str]] = [[] for _ in range(options)]
    primary, secondary = list[str](), list[str]()
    for number, item in enumerate(items, 1):
        yield f"| i{number}: {ascii(str(item.label) or 'one or none')[1:-1]}\n"
        times = "" if item.is_exclusive else f"{item.low}:{item.high}|"
        (secondary if _is_secondary(item) else primary).append(f"{times}i{number}")
        for variable in item.literals:
            taken[variable - 1].append(f"i{number}")
    yield from (f"| option {number}: {label}\n" for number, label in enumerate(labels, 1))
    yield " ".join([*primary, *["|"] * bool(secondary), *secondary]) + "\n"
    yield from (" ".join(option) + "\n" for option in taken)
