"""A genre's rules on one board, in their own sentences."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import Any

from satpuzzle.engines.propagation import forced_by
from satpuzzle.families.picture import Picture
from satpuzzle.families.rulebook import Decided, Mention, Rulebook
from satpuzzle.geometry.lattice import whole_place
from satpuzzle.grid.claims import claims_in_words
from satpuzzle.grid.draw import GridPicture
from satpuzzle.grid.encode.facts import require_within_limit
from satpuzzle.grid.encode.statements import StatementEncoder
from satpuzzle.grid.grounding import DIVIDED, Fact
from satpuzzle.grid.holds import Evaluator
from satpuzzle.grid.lemmas import GenreLemmas, by_instance, places_in, where_in_words
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.rules import quoted_rule
from satpuzzle.grid.scene import scene_of
from satpuzzle.language.clue_kinds import ClueKind
from satpuzzle.language.syntax import WORD
from satpuzzle.language.terms import Choice, Term
from satpuzzle.language.values import Seq, in_words
from satpuzzle.model import Statement
from satpuzzle.pictures.scene import Scene
from satpuzzle.watch import Watch
from satpuzzle.words import listed

GOES_ON = '"no line ends or branches"'
HARD_LINKS = 10  # beyond a lookahead, up to which a trial is not yet for experts


class GenreRulebook(Rulebook):
    has_mentions = True

    def __init__(self, puzzle: Grid, watch: Watch) -> None:
        self._grounding = grounding = puzzle.grounding
        self.glance, self.lookahead = puzzle.genre.glance, puzzle.genre.lookahead
        self.longest_trial = self.lookahead + HARD_LINKS
        self._facts = by_instance(grounding.facts(watch))
        require_within_limit(grounding.answers.values(), (x.truth for x in grounding.facts(watch)))
        encoder = StatementEncoder(grounding.answers.values(), watch)
        self.choices = list(encoder.circuit.meanings)
        self.statements = encoder.statements([[x.truth for x in facts] for facts in self._facts])
        self.definitions, self._partnered = encoder.definitions, encoder.partnered
        self.size = len(encoder.circuit.meanings)
        known = (isinstance(x[0].rule, str) and x[0].rule != DIVIDED for x in self._facts)
        self._known_statements = set(map(id, compress(self.statements, known)))
        lemmas = GenreLemmas(grounding, watch)
        self.taught, self.lemmas = lemmas.taught, lemmas.of_grade
        self._shapes = list(map(self._shape, range(len(self._facts))))
        shapes = {x for x, own in zip(self._shapes, self.statements) if not self.is_given(own)}
        self.is_one_loop = "loop" in shapes and len(grounding.answers) == 1
        self.has_all_different, self.is_all_different = (
            "different" in shapes,
            shapes == {"different"},
        )

    def sentence(self, index: int) -> str:
        if (place := self._facts[index][0].place) and self._shapes[index] == "loop":
            return f"{GOES_ON} at {in_words(place, self._grounding.board)}"
        rule = quoted_rule(self._grounding, self._facts[index][0], Evaluator({}))
        return rule + " with no repeats" * (index in self._partnered)

    def mention(self, index: int) -> Mention:
        fact, board = self._facts[index][0], self._grounding.board
        if (kind := self._clue_of(fact)) and kind.type == "numbers" and self._is_only_use(kind):
            clue = board.clues[kind.name][fact.values[0]]
            return Mention(index, f"the {clue} at {in_words(fact.values[0], board)}", "")
        if fact.place and self._shapes[index] == "loop":
            return Mention(index, GOES_ON, "")
        if isinstance(fact.rule, str) or not fact.rule.loop:
            return Mention(index, f'"{self._grounding.sentence(fact, lambda _: None)}"', "")
        return Mention(
            id(fact.rule), self.sentence(index), where_in_words(fact, board) or self.subject(index)
        )

    def _is_only_use(self, kind: ClueKind) -> bool:
        """Whether one rule says all about these clues, and no other kind shares their places."""
        loops = [
            rule.loop.compiled.name.inputs for rule in self._grounding.genre.rules if rule.loop
        ]
        is_alone = not (kind.before or kind.after or kind.draw == "corner")
        return is_alone and sum(kind.name in inputs for inputs in loops) == 1

    def rule_of(self, index: int) -> Hashable:
        return id(self._facts[index][0].rule)

    def shape(self, index: int) -> str:
        return self._shapes[index]

    def _shape(self, index: int) -> str:
        truth, rule, *_ = self._facts[index][0]
        if index in self._partnered:
            return "sum"
        if not isinstance(rule, str) and {WORD + "loop"} & rule.holds.compiled.words:
            return "loop"
        if not isinstance(truth, Term) or self._facts[index][1:]:
            return ""
        if truth.op == "different":
            are_plain = all(type(x) is Term and x.op == "unknown" for x in truth.args[0])
            return "different" * (are_plain and all(x is True for x in truth.args[1]))
        return truth.op * (truth.op in ("runs", "connected"))

    def subject(self, index: int) -> str:
        values, board = self._facts[index][0].values, self._grounding.board
        if values[0] is None:
            return self.sentence(index)
        if isinstance(values[0], Seq) and (name := self._regions.get(id(values[0]))):
            return f"the {name} at {in_words(values[0][0], board)}"
        return in_words(values[0], board)

    @cached_property
    def _regions(self) -> dict[int, str]:
        kinds = (x.name for x in self._grounding.genre.clues.values() if x.type == "regions")
        return {
            id(x): name.replace("_", " ") for name in kinds for x in self._grounding.regions(name)
        }

    def sign(self, choice: Choice) -> str:
        return self._grounding.genre.answers[choice.answer].sign(choice.value)

    def is_clue(self, index: int) -> bool:
        fact = self._facts[index][0]
        return fact.rule != DIVIDED if isinstance(fact.rule, str) else bool(self._clue_of(fact))

    def _clue_of(self, fact: Fact) -> ClueKind | None:
        """The kind of clue whose places the rule goes through."""
        loop, clues = (
            None if isinstance(fact.rule, str) else fact.rule.loop,
            self._grounding.board.clues,
        )
        inputs = loop.compiled.name.inputs if loop else ()
        kinds = (x for x in self._grounding.genre.clues.values() if x.name in inputs)
        return next(
            (x for x in kinds if x.type != "regions" and fact.values[0] in list(clues[x.name])),
            None,
        )

    def located(self, index: int) -> Sequence[Any]:
        fact = self._facts[index][0]
        known = [x.place for x in self._grounding.known if x.sentence == fact.rule]
        return known or ([fact.place] if fact.place else list(places_in(fact.values)))

    def is_pencil_mark(self, choice: Choice) -> bool:
        return not self._grounding.answers[choice.answer].is_truth

    def is_given(self, statement: Statement) -> bool:
        """A given number, or a cell or a line that the board shows as known."""
        literals = [x for constraint in statement.constraints for x in constraint.literals]
        if len(literals) != 1 or abs(literals[0]) > len(self.choices):
            return False
        if id(statement) in self._known_statements:
            return bool(forced_by(statement.constraints[0]))
        is_true = literals[0] > 0 and statement.constraints[0].low == 1
        return is_true and self.is_pencil_mark(self.choices[literals[0] - 1])

    def places(self, choices: Sequence[Choice]) -> str:
        return listed([in_words(choice.place, self._grounding.board) for choice in choices])

    def plain(self, choice: Choice) -> Hashable:
        place = whole_place(choice.place)
        return choice._replace(place=tuple(tuple(x) if type(x) is list else x for x in place))

    def words(self, decided: Decided) -> str:
        return claims_in_words(self._grounding, decided)

    def picture(self, decided: Decided, fresh: Collection[Choice] = ()) -> Picture:
        return GridPicture.of(self._scene(decided, fresh))

    def lesson(
        self,
        decided: Decided,
        fresh: Collection[Choice],
        reasons: Sequence[Sequence[Any]],
        marks: Sequence[Choice],
    ) -> Picture:
        pencilled: dict[Any, list[str]] = {}
        for choice in marks:
            pencilled.setdefault(choice.place, []).append(self.sign(choice))
        scene, words = self._scene(decided, fresh), self._grounding.words
        beside = {at: ["x"] for at in scene.cleared if at in scene.tokens}  # clear of the clue
        scene.cleared -= beside.keys()
        pencilled |= beside
        if scene.is_ruled_in_fives:  # a list in the margin is too long to outline, so its line is
            side_of = self._grounding.board.side_of
            reasons = [words.facing(x[0]) if x and side_of(x[0]) else x for x in reasons]
        return GridPicture.of(
            replace(
                scene, crossed=scene.cleared, reasons=reasons, pencilled=pencilled, is_numbered=True
            )
        )

    def _scene(self, decided: Decided, fresh: Collection[Choice]) -> Scene:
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
        return replace(scene, cleared=cleared, fresh={x.place for x in fresh})

    def _known(self, decided: Decided) -> dict[Term, int]:
        answers = self._grounding.answers
        return {
            answers[name][place]: value * is_so
            for (name, place, value), is_so in decided.items()
            if is_so or answers[name].is_truth
        }
