"""What a player is given and knows so far, and the steps by which that grows."""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import Any, NamedTuple

from satpuzzle.engines.propagation import Values
from satpuzzle.families.rulebook import Decided, Lemma, Rulebook
from satpuzzle.model import Constraint
from satpuzzle.reasoning.trail import Cause, Trail
from satpuzzle.watch import Watch


class Link(NamedTuple):
    """In a trial: a statement, and what it forces. The last forces nothing, as it is broken."""

    statement: int | None
    values: Values
    is_full: bool
    """Whether it is an upper bound that bites."""


class Unit(NamedTuple):
    """The variables of one count. With no rule, they are the values of one place."""

    rule: int | None
    variables: Sequence[int]


class Deduction(NamedTuple):
    technique: str
    values: Values
    statements: list[int]
    """With the earlier steps, these force the values."""
    premises: Collection[int] = ()
    """The variables that it rests on."""
    chain: Sequence[Link] = ()
    last: Cause | None = None
    """The constraint that forces the value, or that breaks at the end of the chain."""
    left: Mapping[int, Constraint] = {}
    """If the statements are sums: what each still asked before this step."""
    outcome: Constraint | None = None
    """Those combined."""
    twins: tuple[tuple[int, ...], ...] = ()
    units: tuple[Sequence[Unit], Sequence[Unit]] = (), ()
    """The bases and the covers of a set; or first, the strong links of a chain."""
    lemma: Lemma | None = None
    time: int = 0
    """How many values had been set when it was found."""
    grade: str = ""
    effort: float = 0

    @property
    def size(self) -> int:
        links = sum(link.statement is not None for link in self.chain)
        return len(self.units[0]) or links or len(self.statements)


class Knowledge(Trail):
    """`answer` is any solution. It guides the search for an argument, and is no part of one."""

    def __init__(self, book: Rulebook, answer: Set[Any], watch: Watch) -> None:
        super().__init__(book.size, book.statements, book.definitions, watch)
        self.book, self.watch = book, watch
        numbered, answer = list(enumerate(book.choices, 1)), book.true_in(answer)
        self.solution = {v: int(choice in answer) for v, choice in numbered}
        self.pencilled = {v for v, choice in numbered if book.is_pencil_mark(choice)}
        self.told: Values = {}
        self.hardest = 0, 0
        """The rank of the grade of the hardest step so far, and the most links in such a trial."""
        self.unsound: set[str] = set()
        """The genre's own techniques that have offered a step which the rules do not force."""
        self._open = dict.fromkeys(self.solution)

    def open_variables(self) -> list[int]:
        self._open = dict.fromkeys(x for x in self._open if x not in self.values)
        return list(self._open)

    def decided(self, values: Values | None = None) -> Decided:
        """Those values by choice; by default, all that is known."""
        choices, values = self.book.choices, self.values if values is None else values
        return {choices[v - 1]: value for v, value in values.items() if v <= len(choices)}

    def wrong(self, variable: int) -> int:
        """The literal that the solution makes false."""
        return -variable if self.solution[variable] else variable

    def behind(self, cause: Cause, since: int = 0) -> tuple[list[int], list[int]]:
        """The statements that act, and the variables that they act on."""
        cone = self.cone(self.grounds(cause), since)
        rules = [cause.rule, *self.rules_of(list(filter(self.is_worth_a_word, cone)))]
        return [rule for rule in dict.fromkeys(rules) if rule is not None], cone

    def was_open(self, variable: int, time: int) -> bool:
        """Whether it was undecided when so many values had been set."""
        return variable not in self.values or self.times[variable] >= time

    def is_all_different(self, unit: Unit) -> bool:
        return unit.rule is None or self.book.shape(unit.rule) == "different"

    def is_worth_a_word(self, variable: int) -> bool:
        return self.book.tells_crossing_out or self.values[variable] == 1
