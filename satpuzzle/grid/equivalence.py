"""Whether two puzzles ask the same, although their clues and genres are written differently."""

from collections import Counter
from collections.abc import Hashable
from typing import Any

from satpuzzle.grid.holds import Evaluator
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.rules import quoted_rule
from satpuzzle.language.terms import Graph, Term
from satpuzzle.watch import Watch

_IN_ANY_ORDER = ("sum", "any", "all", "equal", "max", "min")


def rule_only_in(puzzle: Grid, other: Grid, watch: Watch) -> str | None:
    """A rule of the puzzle, in quotes, that the other does not state in the same terms."""
    forms = Forms()
    theirs = {forms.of(fact.truth) for fact in other.grounding.facts(watch)}
    for fact in watch.through(puzzle.grounding.facts(watch)):
        if forms.of(fact.truth) not in theirs:
            return quoted_rule(puzzle.grounding, fact, Evaluator({}))
    return None


class Forms:
    """Terms of different boards are different objects. Those that are alike get one number."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._known: dict[Term | Graph, Hashable] = {}

    @property
    def graphs(self) -> list[Graph]:
        return [value for value in self._known if isinstance(value, Graph)]

    def of(self, value: Any) -> Hashable:
        if not isinstance(value, Term | Graph):
            return tuple(map(self.of, value)) if isinstance(value, tuple) else value
        if isinstance(value, Term) and value.op == "at":
            return self.of(value.args[0])
        if value not in self._known:
            self._known[value] = (
                "term",
                self._numbers.setdefault(self._parts(value), len(self._numbers)),
            )
        return self._known[value]

    def _parts(self, value: Term | Graph) -> Hashable:
        if isinstance(value, Graph):
            return frozenset(map(self.of, [*value.points.items(), *value.links.items()]))
        if value.op == "runs":  # which read the same backwards
            return value.op, frozenset(
                self.of(tuple(x[::way] for x in value.args)) for way in (1, -1)
            )
        if value.op == "made_of":
            return value.op, self.of(value.args[0]), frozenset(map(frozenset, value.args[1]))
        if value.op == "paired":
            return value.op, tuple(frozenset(map(self.of, side)) for side in value.args)
        args = tuple(zip(*value.args)) if value.op == "different" else value.args
        is_unordered = value.op in (*_IN_ANY_ORDER, "different")
        own = frozenset(Counter(map(self.of, args)).items()) if is_unordered else self.of(args)
        return value.op, own, value.low, value.high
