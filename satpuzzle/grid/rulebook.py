"""A genre's rules on one board, in their own sentences."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from satpuzzle.families.picture import Picture
from satpuzzle.families.rulebook import Decided, Rulebook
from satpuzzle.geometry.lattice import whole_place
from satpuzzle.grid.draw import GridPicture
from satpuzzle.grid.encode.facts import require_within_limit
from satpuzzle.grid.encode.statements import StatementEncoder
from satpuzzle.grid.grounding import DIVIDED, Fact
from satpuzzle.grid.holds import Evaluator
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.rules import quoted_rule
from satpuzzle.grid.scene import scene_of
from satpuzzle.language.terms import Choice, Term
from satpuzzle.language.values import Seq, in_words
from satpuzzle.model import Statement
from satpuzzle.watch import Watch
from satpuzzle.words import first_of, listed

NAMED = 9  # places in a row


class GenreRulebook(Rulebook):
    def __init__(self, puzzle: Grid, watch: Watch) -> None:
        self._grounding = grounding = puzzle.grounding
        self.glance, self.lookahead = puzzle.genre.glance, puzzle.genre.glance + 2
        together: dict[Hashable, list[Fact]] = {}
        for fact in grounding.facts(watch):
            together.setdefault((id(fact.rule), id(fact.values), fact.place), []).append(fact)
        require_within_limit(grounding.answers.values(), (x.truth for x in grounding.facts(watch)))
        encoder = StatementEncoder(grounding.answers.values(), watch)
        self.choices, self._facts = list(encoder.circuit.meanings), list(together.values())
        self.statements = encoder.statements([[x.truth for x in facts] for facts in self._facts])
        self.definitions, self._partnered = encoder.definitions, encoder.partnered
        self.size = len(encoder.circuit.meanings)

    def sentence(self, index: int) -> str:
        rule = quoted_rule(self._grounding, self._facts[index][0], Evaluator({}))
        return rule + " with no repeats" * (index in self._partnered)

    def is_clue(self, index: int) -> bool:
        fact, board = self._facts[index][0], self._grounding.board
        if isinstance(fact.rule, str):
            return fact.rule != DIVIDED
        inputs = fact.rule.loop.compiled.name.inputs if fact.rule.loop else ()
        kinds = [x for x in self._grounding.genre.clues.values() if x.name in inputs]
        places = [place for x in kinds if x.type != "regions" for place in board.clues[x.name]]
        return fact.values[0] in places

    def located(self, index: int) -> Sequence[Any]:
        fact = self._facts[index][0]
        known = [x.place for x in self._grounding.known if x.sentence == fact.rule]
        return known or ([fact.place] if fact.place else list(_places_in(fact.values)))

    def is_pencil_mark(self, choice: Choice) -> bool:
        return not self._grounding.answers[choice.answer].is_truth

    def is_given(self, statement: Statement) -> bool:
        literals = [x for constraint in statement.constraints for x in constraint.literals]
        is_one = len(literals) == 1 and 0 < literals[0] <= len(self.choices)
        is_one = is_one and statement.constraints[0].low == 1
        return is_one and self.is_pencil_mark(self.choices[literals[0] - 1])

    def places(self, choices: Sequence[Choice]) -> str:
        return listed([in_words(choice.place, self._grounding.board) for choice in choices])

    def plain(self, choice: Choice) -> Hashable:
        place = whole_place(choice.place)
        return choice._replace(place=tuple(tuple(x) if type(x) is list else x for x in place))

    def words(self, decided: Decided) -> str:
        alike: dict[tuple[str, int, int], list[str]] = {}
        for (name, place, value), is_so in decided.items():
            alike.setdefault((name, value, is_so), []).append(
                in_words(place, self._grounding.board)
            )
        return ", and ".join(self._said_of(places, *state) for state, places in alike.items())

    def picture(self, decided: Decided, fresh: Collection[Choice] = ()) -> Picture:
        scene = scene_of(self._grounding, self._known(decided))
        taken = {choice.place for choice, is_so in decided.items() if is_so}
        answers = self._grounding.genre.answers
        cleared = {
            choice.place
            for choice, is_so in decided.items()
            if not (is_so or self.is_pencil_mark(choice) or answers[choice.answer].is_partition)
        }
        is_whole = len(decided) == len(self.choices) and not fresh
        cleared = set() if is_whole else cleared - taken
        return GridPicture.of(replace(scene, cleared=cleared, fresh={x.place for x in fresh}))

    def _known(self, decided: Decided) -> dict[Term, int]:
        answers = self._grounding.answers
        return {
            answers[name][place]: value * is_so
            for (name, place, value), is_so in decided.items()
            if is_so or answers[name].is_truth
        }

    def _said_of(self, places: list[str], name: str, value: int, is_so: int) -> str:
        answer, kind = self._grounding.answers[name], self._grounding.genre.answers[name]
        where, noun = listed(first_of(places, NAMED)), name.replace("_", " ")
        verb, has = ("is", "has") if len(places) == 1 else ("are", "have")
        if kind.is_partition:
            return f"{where} {verb} joined" if is_so else f"{where} {verb} cut by a border"
        if not answer.is_truth:
            sign = "empty" if kind.sign(value) == "." else kind.sign(value)
            whose = f"the {noun} at " * (len(self._grounding.answers) > 1)
            return f"{whose}{where} {verb} {'not ' * (not is_so)}{sign}"
        if kind.draw == "shade":
            return f"{where} {verb} {'not ' * (not is_so)}{noun}"
        article = "no" if not is_so else "an" if noun[0] in "aeiou" else "a"
        return f"{where} {has} {article} {noun}"


def _places_in(values: Sequence[Any] | Seq) -> Iterator[Any]:
    for value in values:
        if isinstance(value, Seq):
            yield from _places_in(value)
        elif type(value) is tuple:
            yield value
