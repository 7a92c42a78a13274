"""What a player is given and knows so far, and the steps by which that grows."""

from collections.abc import Mapping, Set
from typing import Any, Literal, NamedTuple

from satpuzzle.engines.propagation import Propagator, Values
from satpuzzle.errors import PuzzleError
from satpuzzle.families import family_of
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.contract import Wording
from satpuzzle.groups import image
from satpuzzle.model import Constraint, Model
from satpuzzle.watch import Watch

Technique = Literal[
    "single", "pattern", "uniqueness", "subtract", "lookahead", "partition", "trial", "deep"
]

GRADES = ("easy", "medium", "hard", "expert")
GRADE_OF: dict[str, str] = {
    "single": "easy",
    "pattern": "easy",
    "uniqueness": "medium",
    "subtract": "medium",
    "lookahead": "medium",
    "partition": "hard",
    "trial": "hard",
    "deep": "expert",
}


class Link(NamedTuple):
    """In a trial: a clue, and what it forces. The last forces nothing, as it cannot be met."""

    clue: int
    values: Values
    is_full: bool
    """Whether it is the clue's upper bound that bites."""


class Deduction(NamedTuple):
    technique: Technique
    values: Values
    clues: Mapping[int, Constraint]
    """By index, each with what it still asked before this step."""
    outcome: Constraint | None = None
    """The clues combined."""
    chain: tuple[Link, ...] = ()
    twins: tuple[tuple[int, ...], ...] = ()

    @property
    def size(self) -> int:
        return len(self.chain) or len(self.clues)


class Knowledge(Propagator):
    """A puzzle's model as a player meets it. Each constraint is a clue, and cells are in rows."""

    def __init__(self, puzzle: Puzzle, watch: Watch) -> None:
        self.wording = wording_of(puzzle)
        encoding = family_of(puzzle).encode(puzzle, watch)
        model, self.unknowns = encoding.model, encoding.meanings
        clues = model.constraints
        if not model.is_plain or model.helpers:
            helped = (c for c in clues if not model.helpers.isdisjoint(c.variables))
            rule = next((self.wording.clue(c.label) for c in helped), "a rule")
            cause = "which is more than bounds on a sum"
            raise PuzzleError(f"explain cannot reason with {rule}, {cause}; unique and odds can")
        if isinstance(puzzle, ClueBoard):
            self.unknowns = sorted(encoding.meanings)
            number = {encoding.variable_of[cell]: u for u, cell in enumerate(self.unknowns, 1)}
            clues = [Constraint(image(number, c.literals), *c[1:]) for c in clues]
        super().__init__(Model(model.size, [c for c in clues if c.label.rule != "given"]), watch)
        self.flags = {c.literals[0]: c.low for c in clues if c.label.rule == "given"}
        totals = (i for i, c in enumerate(self.constraints) if c.label.rule == "total")
        self.total = next(totals, None)
        for unknown, value in self.flags.items():
            self.set(unknown, value)

    def values_in(self, choices: Set[Any]) -> Values:
        return {u: int(meaning in choices) for u, meaning in enumerate(self.unknowns, 1)}

    def undecided_unknowns(self) -> list[Any]:
        return [self.unknowns[unknown - 1] for unknown in self.undecided()]

    def name(self, unknown: int) -> str:
        return self.wording.unknown(self.unknowns[unknown - 1])

    def clue_name(self, index: int) -> str:
        label = self.constraints[index].label
        return "the total" if index == self.total else self.wording.clue(label)


def wording_of(puzzle: Puzzle) -> Wording:
    if (wording := family_of(puzzle).wording) is None:
        raise PuzzleError(f"this command does not take {puzzle.kind} puzzles")
    return wording(puzzle)


def negated(rule: Constraint) -> Constraint:
    """The same rule, said of the false literals."""
    literals, capacity = tuple([-literal for literal in rule.literals]), rule.capacity
    return Constraint(literals, capacity - rule.high, capacity - rule.low, *rule[3:])


def added(first: Constraint, second: Constraint) -> Constraint:
    """Their sum, in which a literal and its negation add up to a constant."""
    terms, constant = dict(first.terms), 0
    for literal, weight in second.terms:
        if cancelled := min(terms.get(-literal, 0), weight):
            terms[-literal] -= cancelled
            constant += cancelled
        terms[literal] = terms.get(literal, 0) + weight - cancelled
    left = {literal: weight for literal, weight in terms.items() if weight}
    return Constraint.over(
        left, first.low + second.low - constant, first.high + second.high - constant
    )
