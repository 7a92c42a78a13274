"""The rules of a tiling, in sentences."""

from collections.abc import Collection, Set
from dataclasses import replace

from satpuzzle.families.picture import Picture
from satpuzzle.families.rulebook import Decided, ModelRulebook
from satpuzzle.families.tiling.encode import encode, placements_among
from satpuzzle.families.tiling.pieces import Cover, Gap
from satpuzzle.families.tiling.puzzle import Tiling
from satpuzzle.geometry.cells import in_short
from satpuzzle.model import Constraint, Statement
from satpuzzle.pictures.marks import FRESH
from satpuzzle.watch import Watch
from satpuzzle.words import counted, first_of, listed


class TilingRulebook(ModelRulebook):
    def __init__(self, puzzle: Tiling, watch: Watch) -> None:
        self._puzzle = puzzle
        super().__init__(encode(puzzle, watch))

    def rule(self, constraint: Constraint) -> str:
        rule, place, _ = constraint.label
        if rule == "cell":
            most = "at most " * (place in self._puzzle.optional)
            return f"{in_short(place)} is covered {most}once"
        if rule == "gaps":
            return f"at most {counted(constraint.high, 'cell stays', 'cells stay')} empty"
        copies = self._puzzle.stock[place].copies
        return f"{place} is used " + ("once" if copies == 1 else f"{copies} times")

    def true_in(self, answer: Set[Cover]) -> Set[Cover]:
        empty = self._puzzle.optional.difference(*(placement.cells for placement in answer))
        return {*answer, *(Gap((cell,)) for cell in empty)}

    def is_given(self, statement: Statement) -> bool:
        rule = statement.constraints[0]
        is_alone = len(rule.literals) == rule.low == 1
        return is_alone and self.choices[rule.literals[0] - 1] in self._puzzle.placed

    def words(self, decided: Decided) -> str:
        if len(decided) > 2 and not any(decided.values()):
            pieces = dict.fromkeys(getattr(x, "piece", "a gap") for x in decided)
            return f"{len(decided)} ways to lay {listed(first_of(list(pieces), 4), 'or')} are out"
        return "; ".join(map(_words, decided, decided.values()))

    def picture(self, decided: Decided, fresh: Collection[Cover] = ()) -> Picture:
        picture = self._puzzle.tabletop.unsolved(placements_among(x for x in decided if decided[x]))
        marks = dict(picture.marks)
        marks |= {
            x: marks[x]._replace(spot=FRESH) for cover in list(fresh)[:1] for x in cover.cells
        }
        return replace(picture, marks=marks, tray=())


def _words(cover: Cover, is_so: int) -> str:
    cells = listed(list(map(in_short, cover.cells)))
    if isinstance(cover, Gap):
        return f"{cells} {'stays empty' if is_so else 'is covered'}"
    return f"{cover.piece} {'lies' if is_so else 'does not lie'} on {cells}"
