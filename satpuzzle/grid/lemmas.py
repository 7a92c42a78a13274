"""A genre's techniques on one board: those of its file, and the sums that its cages imply."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from satpuzzle.board.board import Board
from satpuzzle.families.rulebook import Lemma, Mention, Taught
from satpuzzle.grid.encode.distinct import distinct_among
from satpuzzle.grid.encode.implied import Known, implied_sums
from satpuzzle.grid.encode.statements import StatementEncoder
from satpuzzle.grid.grounding import Fact, Grounding
from satpuzzle.language.terms import Term, Truth
from satpuzzle.language.values import Seq, in_words
from satpuzzle.model import Statement
from satpuzzle.watch import Watch
from satpuzzle.words import listed

INNIES = "innies and outies"
MOST_INNIES = 4  # cells; a person seldom works with more
_ABOUT_INNIES = "A whole row, column or box has a known sum, and so have the cages that cover it."

Draft = tuple[str, Sequence[Truth], Callable[[], Mention], Sequence[Any]]


class GenreLemmas:
    def __init__(self, grounding: Grounding, watch: Watch) -> None:
        self._grounding, self._watch = grounding, watch
        facts = [x.truth for x in grounding.facts(watch) if isinstance(x.truth, Term)]
        sums = implied_sums(facts, distinct_among(facts).values())
        self._sums = [x for x in sums if len(x[0]) <= MOST_INNIES]
        self.taught = {INNIES: Taught("medium", _ABOUT_INNIES)} if self._sums else {}
        for name, grade, about, _ in grounding.genre.techniques:
            self.taught.setdefault(name, Taught(grade, about))

    def of_grade(self, grade: str) -> tuple[int, Statement, list[Lemma]]:
        drafts = list(self._drafts(grade))
        encoder = StatementEncoder(self._grounding.answers.values(), self._watch)
        statements = encoder.statements([truths for _, truths, _, _ in drafts])
        lemmas = [Lemma(x[0], own, *x[2:]) for x, own in zip(drafts, statements)]
        return len(encoder.circuit.meanings), encoder.definitions, lemmas

    def _drafts(self, grade: str) -> Iterator[Draft]:
        grounding = self._grounding
        for name, *_, rule in grounding.genre.techniques:
            facts = grounding.instances(rule) if self.taught[name].grade == grade else []
            for own in by_instance(facts):
                places = list(places_in(own[0].values))
                yield name, [x.truth for x in own], partial(self._mention, own[0]), places
        for factors, total, area in self._sums if grade == "medium" else ():
            truth, places = grounding.sum_is(factors, total), [x.args[1] for x in factors]
            yield INNIES, [truth], partial(self._mention_sum, factors, total, area), places

    def _mention(self, fact: Fact) -> Mention:
        words = self._grounding.sentence(fact, lambda _: None)
        return Mention(id(fact.rule), words, where_in_words(fact, self._grounding.board))

    def _mention_sum(
        self, factors: Mapping[Term, int], total: int, area: Sequence[Known]
    ) -> Mention:
        inside, outside = (
            [in_words(x.args[1], self._grounding.board) for x in factors if factors[x] == sign]
            for sign in (1, -1)
        )
        if inside and outside:
            claim = f"{' + '.join(inside)} - {' - '.join(outside)} = {total}"
        else:
            verb = "add up to" if len(factors) > 1 else "is"
            claim = f"{listed(inside or outside)} {verb} {abs(total)}"
        houses = (Seq(x.args[1] for x in numbers) for numbers, _ in area)
        where = listed([in_words(house, self._grounding.board) for house in houses])
        return Mention(0, f"the cages over {where} show that {claim}", "")


def where_in_words(fact: Fact, board: Board) -> str:
    """The cells among the values of its variables, if there are any."""
    cells = [x for x in fact.values if type(x) is tuple and x in board.cell_set]
    return "-".join(in_words(cell, board) for cell in cells)


def by_instance(facts: Sequence[Fact]) -> list[list[Fact]]:
    """Those of one rule at one place stand together."""
    together: dict[object, list[Fact]] = {}
    for fact in facts:
        together.setdefault((id(fact.rule), id(fact.values), fact.place), []).append(fact)
    return list(together.values())


def places_in(values: Sequence[Any] | Seq) -> Iterator[Any]:
    for value in values:
        if isinstance(value, Seq):
            yield from places_in(value)
        elif type(value) is tuple:
            yield value
