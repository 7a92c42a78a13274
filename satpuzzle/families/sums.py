"""The rulebook of a puzzle whose every rule bounds a sum, such as a clue board or a system."""

from collections.abc import Sequence
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.rulebook import Decided, Rulebook, Wording, place_of
from satpuzzle.groups import image
from satpuzzle.model import Constraint, Encoding, Statement
from satpuzzle.words import listed

NAMED = 9  # cells in a row; more are counted instead


class SumsRulebook(Rulebook):
    """Each statement is one constraint. What is given comes first, and the total last."""

    lookahead = 0
    sums: Wording

    def __init__(self, encoding: Encoding[Any], wording: Wording, is_sorted: bool) -> None:
        model, constraints = encoding.model, encoding.constraints
        if not model.is_plain or model.helpers:
            helped = (x for x in constraints if not model.helpers.isdisjoint(x.variables))
            rule = next((wording.clue(x.label) for x in helped), "a rule")
            cause = "which is more than bounds on a sum"
            raise PuzzleError(f"explain cannot reason with {rule}, {cause}; unique and odds can")
        self.sums, self.choices, self.size = wording, encoding.meanings, model.size
        if is_sorted:
            self.choices = sorted(encoding.meanings)
            number = {encoding.variable_of[cell]: u for u, cell in enumerate(self.choices, 1)}
            constraints = [Constraint(image(number, x.literals), *x[1:]) for x in constraints]
        self.statements = [Statement([constraint], []) for constraint in constraints]
        self.labels = [constraint.label for constraint in constraints]
        self.total = next((n for n, x in enumerate(self.labels) if x.rule == "total"), None)

    def sentence(self, index: int) -> str:
        label, (constraint,) = self.labels[index], self.statements[index].constraints
        if label.rule == "given":
            return f"the flag at {self.places([self.choices[constraint.literals[0] - 1]])}"
        return "the total" if index == self.total else self.sums.clue(label)

    def source(self, index: int) -> Any:
        return self.labels[index].place

    def located(self, index: int) -> Sequence[Any]:
        return place_of(self.labels[index])

    def is_pencil_mark(self, choice: Any) -> bool:
        return False

    def is_given(self, statement: Statement) -> bool:
        return statement.constraints[0].label.rule == "given"

    def plain(self, choice: Any) -> Any:
        return choice

    def places(self, choices: Sequence[Any]) -> str:
        names = list(map(self.sums.unknown, choices))
        return listed(names if len(names) <= NAMED else [*names[:3], f"{len(names) - 3} more"])

    def words(self, decided: Decided) -> str:
        if not (noun := self.sums.noun):
            return listed([f"{self.sums.unknown(x)} = {value}" for x, value in decided.items()])
        parts = []
        for value in 1, 0:
            if cells := [cell for cell in decided if decided[cell] == value]:
                state = ("empty", "filled")[value] if not value or noun == "filled cell" else ""
                one, many = f"is {state or f'a {noun}'}", f"are {state or f'{noun}s'}"
                parts.append(f"{self.places(cells)} {one if len(cells) == 1 else many}")
        return ", and ".join(parts)
