"""A step as a short sentence, and its arithmetic."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from satpuzzle.families.rulebook import Rulebook, Statement
from satpuzzle.model import Constraint
from satpuzzle.reasoning import cases
from satpuzzle.reasoning.knowledge import Deduction, Knowledge, Link, negated
from satpuzzle.reasoning.tracer import Tracer
from satpuzzle.watch import Watch
from satpuzzle.words import counted, listed

NAMED = 9  # cells in a row; more are counted instead
QUOTED = 60  # characters of a relation as it was written


class Narrator:
    """Speaks of relations and values. `CountingNarrator` has better words for counts."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known

    def tell(self, step: Deduction) -> tuple[str, list[str]]:
        """The sentence, and the lines below it."""
        return _capital(self._sentence(step)), self._workings(step)

    def _sentence(self, step: Deduction) -> str:
        premises = {
            "single": self._single,
            "uniqueness": self._uniqueness,
            "subtract": self._subtract,
            "partition": self._partition,
            "trial": self._trial,
            "deep": self._deep,
        }
        return f"{premises[step.technique](step)}, so {self.values(step.values)}."

    def values(self, values: Mapping[int, int]) -> str:
        return listed([f"{self.known.name(u)} = {value}" for u, value in values.items()])

    def names(self, unknowns: Iterable[int]) -> str:
        names = list(map(self.known.name, unknowns))
        return listed(names if len(names) <= NAMED else [*names[:3], f"{len(names) - 3} more"])

    def clue(self, index: int) -> str:
        return self.known.clue_name(index)

    def _single(self, step: Deduction) -> str:
        return f"{self._clues(step)} would fail otherwise"

    def _uniqueness(self, step: Deduction) -> str:
        first, *others = map(self.names, step.twins)
        twins = "; so do ".join([f"{first} stand alike in every clue", *others])
        swapping = "They must agree, or swapping them would give a second solution"
        return f"{twins}. {swapping}. {_capital(self._bound(step))}"

    def _bound(self, step: Deduction) -> str:
        return f"{self._clues(step)} must hold"

    def _subtract(self, step: Deduction) -> str:
        return f"{self._clues(step)} combine into a rule that would fail otherwise"

    def _partition(self, step: Deduction) -> str:
        return self._subtract(step)

    def _trial(self, step: Deduction) -> str:
        supposed = {unknown: 1 - value for unknown, value in step.values.items()}
        return f"supposing that {self.values(supposed)} leads to a contradiction"

    def _deep(self, step: Deduction) -> str:
        many = len(step.clues) > 5
        total = ", the total among them," if many and self.known.total in step.clues else ""
        clues = f"these {len(step.clues)} clues{total}" if many else self._clues(step)
        return f"{clues} together leave no choice"

    def _clues(self, step: Deduction) -> str:
        return listed(list(map(self.clue, step.clues)))

    def _workings(self, step: Deduction) -> list[str]:
        if step.chain:
            return [self._link(link) for link in step.chain]
        lines = [self._premise(index, left) for index, left in step.clues.items()]
        if step.outcome:
            label = {"uniqueness": "as they agree", "partition": "the rest"}
            lines.append(f"{label.get(step.technique, self._joined)}: {self._rule(step.outcome)}")
        return lines + (self._cases(step) if step.technique == "deep" else [])

    def _cases(self, step: Deduction) -> list[str]:
        """For the first of its cells."""
        indices, rules = (
            list(step.clues),
            [Statement("", [rule], []) for rule in step.clues.values()],
        )
        unknown, value = next(iter(step.values.items()))
        tracer = Tracer(self.known.model.size, rules, Rulebook.definitions, Watch())
        unknowns = sorted({u for rule in step.clues.values() for u in rule.variables})
        found = cases.cases(tracer, {unknown: 1 - value}, unknowns)
        lines = cases.in_words(
            self.values({unknown: 1 - value}),
            list(islice(found, cases.MOST_CASES + 1)),
            self.values,
            lambda rule: f"{self.clue(indices[rule])} cannot hold",
        )
        return lines + ["the others follow in the same way"] * (len(step.values) > 1)

    _joined = "combined"

    def _premise(self, index: int, left: Constraint) -> str:
        rule, written = self._rule(left), self.known.wording.as_written(left.label)
        differs = re.sub("[ *]", "", written) != re.sub("[ *]", "", rule)
        source = f"{written}, which leaves " if differs and 0 < len(written) <= QUOTED else ""
        return f"{self.clue(index)}: {source}{rule}"

    def _link(self, link: Link) -> str:
        if link.values:
            return f"then {self.clue(link.clue)} gives {self.values(link.values)}"
        return f"but then {self.clue(link.clue)} cannot hold"

    def _rule(self, rule: Constraint) -> str:
        """With each negation written as 1 less its variable."""
        rule = negated(rule) if max(rule.literals, default=0) < 0 else rule
        terms = [(abs(x), weight if x > 0 else -weight) for x, weight in rule.terms]
        total, least = self._sum(terms), sum(c for _, c in terms if c < 0)
        low, high = rule.low + least, rule.high + least
        if low == high:
            return f"{total} = {low}"
        if rule.low and rule.high < rule.capacity:
            return f"{low} <= {total} <= {high}"
        return f"{total} >= {low}" if rule.low else f"{total} <= {high}"

    def _sum(self, terms: Sequence[tuple[int, int]]) -> str:
        if len(terms) > 2 * NAMED and all(coefficient == 1 for _, coefficient in terms):
            return f"{self._sum(terms[:2])} + ... ({len(terms)} in all)"
        parts = [
            f"{'-' if c < 0 else '+'} {'' if abs(c) == 1 else f'{abs(c)}*'}{self.known.name(u)}"
            for u, c in terms
        ]
        return " ".join(parts).removeprefix("+ ")


class CountingNarrator(Narrator):
    _joined = "the difference"

    def __init__(self, known: Knowledge, noun: str) -> None:
        super().__init__(known)
        self.noun = noun

    def values(self, values: Mapping[int, int]) -> str:
        parts = []
        for value in (1, 0):
            if unknowns := [unknown for unknown in values if values[unknown] == value]:
                parts.append(f"{self.names(unknowns)} {self._state(value, len(unknowns))}")
        return ", and ".join(parts)

    def _state(self, value: int, number: int) -> str:
        verb = "is" if number == 1 else "are"
        if not value or self.noun == "filled cell":
            return f"{verb} {'filled' if value else 'empty'}"
        return f"is a {self.noun}" if number == 1 else f"are {self.noun}s"

    def _needs(self, index: int, left: Constraint) -> str:
        more = " more" if left.low < self.known.constraints[index].low else ""
        return f"{self.clue(index)} needs {counted(left.low, (more + ' ' + self.noun).strip())}"

    def _single(self, step: Deduction) -> str:
        ((index, left),) = step.clues.items()
        number = self.known.constraints[index].low
        if left.low:
            cells = counted(len(left.literals), "cell")
            return f"{self._needs(index, left)} and has just {cells} left"
        if not number:
            return f"{self.clue(index)} allows no {self.noun}s"
        found = f"its {self.noun}" if number == 1 else f"its {number} {self.noun}s"
        return f"{self.clue(index)} already has {found}"

    def _bound(self, step: Deduction) -> str:
        ((index, left),) = step.clues.items()
        among = f" among {counted(len(left.literals), 'cell')}" * any(step.values.values())
        return self._needs(index, left) + among

    def _sentence(self, step: Deduction) -> str:
        if step.technique != "subtract":
            return super()._sentence(step)
        (first, more), (second, fewer) = step.clues.items()
        full, empty = ({u: v for u, v in step.values.items() if v == value} for value in (1, 0))
        shared = counted(len(more.literals) - len(full), "cell")
        if not full:
            return (
                f"{self._needs(first, more)}, from {shared} that {self.clue(second)} also sees. "
                f"That is all that {self.clue(second)} needs, so {self.values(empty)}."
            )
        further = " more" if fewer.low < self.known.constraints[second].low else ""
        rest = f" The shared cells then use up {self.clue(second)}, so {self.values(empty)}."
        return (
            f"{self._needs(first, more)}, and {self.clue(second)} allows only {fewer.low}{further} "
            f"in the {shared} they share. So {self.values(full)}.{rest if empty else ''}"
        )

    def _partition(self, step: Deduction) -> str:
        *indices, total = step.clues
        held, missing = sum(step.clues[index].low for index in indices), step.clues[total].low
        clues = listed(list(map(self.clue, indices)))
        clues = clues if len(indices) <= 4 else f"these {len(indices)} clues"
        one, others = len(indices) == 1, counted(len(step.values), "other cell")
        needs = [str(step.clues[index].low) for index in indices]
        amount = counted(held, self.noun) if one else f"{' + '.join(needs)} = {held} of them"
        reason = (
            f"{clues} needs {amount}"
            if one
            else f"{clues} share no cell, so together they need {amount}"
        )
        rest = f"That leaves {missing - held or 'none'} for the {others}"
        still = counted(missing, f"{self.noun} is", f"{self.noun}s are")
        return f"By the total, {still} still to be found. {_capital(reason)}. {rest}"

    def _link(self, link: Link) -> str:
        clue = self.clue(link.clue)
        if not link.values:
            return f"but then {clue} has too {'many' if link.is_full else 'few'} {self.noun}s"
        reason = "is met" if link.is_full else "needs all its cells"
        return f"then {clue} {reason}, so {self.values(link.values)}"


def narrator_of(known: Knowledge) -> Narrator:
    noun = known.wording.noun
    return CountingNarrator(known, noun) if noun else Narrator(known)


def _capital(words: str) -> str:
    """A name keeps its case."""
    starts_with_name = not words.startswith(("the", "line ", "supposing "))
    return words if starts_with_name else words[0].upper() + words[1:]
