"""A genre's rules, worked out on one board: its unknowns, and each instance of each rule."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from satpuzzle import limits
from satpuzzle.board.board import Board
from satpuzzle.errors import LimitError, PuzzleError, refuse_doubt, under_key
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import Point
from satpuzzle.grid import drawable
from satpuzzle.grid.known import Known, known_in
from satpuzzle.language.clue_kinds import ClueKind
from satpuzzle.language.declarations import AnswerKind, Expression, Rule
from satpuzzle.language.genre import KNOWN_INPUT, Genre
from satpuzzle.language.operators import Operators, is_truth, number, whole
from satpuzzle.language.syntax import OPERATOR, OWN, WORD
from satpuzzle.language.terms import (
    WHOLE_RULES,
    Choice,
    Graph,
    Number,
    Term,
    Truth,
    not_alone,
)
from satpuzzle.language.values import (
    LIST,
    PLACES,
    Answer,
    Clue,
    Direction,
    Regions,
    Seq,
    in_words,
    kind_of,
    mistake,
)
from satpuzzle.language.words import Words
from satpuzzle.watch import Watch

DIVIDED = "each border lies between two different parts"

_PLAIN = frozenset([tuple, int, Direction])

Value = TypeVar("Value", bound=Number)


class Fact(NamedTuple):
    """One thing that a solution must make true."""

    truth: Truth
    rule: Rule | str
    """A sentence, if the fact comes from no rule of the genre."""
    values: tuple[Any, ...]
    """Of the rule's variables."""
    place: Point | None


Instances = dict[tuple[Any, ...], list[Fact]]
"""A rule's facts, by the places that its `for` gives and the clues that it reads there."""


class Grounding:
    """Each part is worked out when first needed, so drawing a board does not cost its rules.

    If an `earlier` one has the same unknowns, the two share their terms, and only the rules that
    read a `changed` setting or kind of clue are worked out again.
    """

    def __init__(self, genre: Genre, board: Board, earlier: "Grounding | None" = None) -> None:
        self.genre, self.board = genre, board
        self.changed = earlier._changes_in(self) if earlier else None
        self._facts: list[list[Fact] | None] = [None] * len(genre.rules_inputs)
        self._truths: list[list[Truth]] = [[]] * len(self._facts)
        self._instances: list[Instances] = [{} for _ in self._facts]
        self._ops: Operators
        self.words: Words
        self._scope: dict[str, Any] = {"__builtins__": {}}
        self.evaluators: dict[frozenset[Choice], Any] = {}
        """Of the answers that were checked last. What a term came to holds on any board."""
        if earlier and self.changed is not None:
            self._take_over(earlier, self.changed)
        else:
            self._ops = Operators(Watch())
            holes = _holes_in(genre, board)
            cells = tuple(cell for cell in board.cells if cell not in holes)
            self.words = Words(replace(board, cells=cells) if holes else board, self._ops)
        self._scope |= {OWN + name: Seq() for name in genre.hidden_settings}
        for name, value in board.settings.items():
            given = value if isinstance(value, tuple) else [value] * (value is not None)
            is_list = not isinstance(self.genre.settings[name], int)
            self._scope[self.genre.slot(name)] = Seq(given) if is_list else value
        for name in board.clues:
            if self.changed is None or name in self.changed:
                self._scope[self.genre.slot(name)] = self._clue(name)
        if self.changed is not None:
            self._define(uses_answer=False)
            self._define(uses_answer=True)

    def _changes_in(self, later: "Grounding") -> set[str] | None:
        """None if they cannot share their terms."""
        genre, old, new = self.genre, self.board, later.board
        is_alike = (old.size, old.lattice) == (new.size, new.lattice) and old.cells == new.cells
        if later.genre is not genre or not is_alike or None in self._facts or self._ops.is_worn:
            return None
        changed = {name for name, values in new.clues.items() if values != old.clues[name]}
        changed |= {x.name for x in genre.clues.values() if _is_reordered(x, old, new)}
        changed |= {KNOWN_INPUT} if new.known != old.known else set()
        if new.settings != old.settings:
            changed |= {*genre.settings, *genre.defaults}
        return changed if changed.isdisjoint(genre.answers_inputs) else None

    def _take_over(self, earlier: "Grounding", changed: set[str]) -> None:
        self._ops, self.words, self.evaluators = earlier._ops, earlier.words, earlier.evaluators
        self._scope, self.answers = dict(earlier._scope), earlier.answers
        self._ops.note_a_board()
        for index, inputs in enumerate(self.genre.rules_inputs):
            if changed.isdisjoint(inputs):
                self._facts[index], self._truths[index] = (
                    earlier._facts[index],
                    earlier._truths[index],
                )
        for index, rule in enumerate(self.genre.rules, 1):
            holds = rule.holds.compiled
            if (changed & holds.name.inputs).issubset(name for name, _ in holds.entries):
                self._instances[index] = earlier._instances[index]

    def _clue(self, name: str) -> Any:
        kind, board = self.genre.clues[name], self.board
        if kind.is_listed:
            return _listed(kind, board.clues[name])
        if kind.type != "regions":
            values = dict(sorted(board.clues[name].items()))
            if kind.type == "lists":
                values = {at: _as_list(value) for at, value in values.items()}
            places = "a corner" if "corners" in kind.on else "a cell"
            return Clue(name, values, kind.type == "marks", places)
        if (regions := board.regions(name)) or name not in self.genre.defaults:
            return Regions(name, map(Seq, regions))
        with under_key(kind.grid):  # if it fails, this board has to draw its own
            blank = Board(board.size, board.cells, board.lattice, board.settings)
            usual = _usual_regions(self.genre, name, blank)
        if len(cells := self.words.cells.members) == len(board.cells):
            return usual
        return Regions(
            name, filter(None, (Seq(filter(cells.__contains__, x)) for x in usual.regions))
        )

    def regions(self, name: str) -> Seq:
        """Those that the board draws, or else the usual ones."""
        regions: Regions = self._scope[self.genre.slot(name)]
        return regions.regions

    @cached_property
    def answers(self) -> dict[str, Answer]:
        self._define(uses_answer=False)
        answers = {name: self._answer(kind) for name, kind in self.genre.answers.items()}
        drawable.require_own_marks(self.genre, answers)
        self._scope |= {self.genre.slot(name): answer for name, answer in answers.items()}
        self._define(uses_answer=True)
        return answers

    def facts(self, watch: Watch) -> list[Fact]:
        self.truths_by_rule(watch)
        return [fact for facts in self._facts for fact in facts or ()]

    def truths_by_rule(self, watch: Watch) -> list[list[Truth]]:
        """Those of the facts, in the order of the genre's `rules_inputs`."""
        if None in self._facts:
            self._ops.watch = watch
            try:
                for index, facts in enumerate(self._facts):
                    if facts is None:
                        facts = self._facts[index] = self._facts_at(index)
                        self._truths[index] = [fact.truth for fact in facts]
            finally:
                self._ops.watch = Watch()
                self._ops.start_afresh()
        return self._truths

    def avoiding(self, seen: Mapping[Number, list[int]]) -> "Grounding":
        return self.breaking(self._ops.contains(x, Seq(own)) for x, own in seen.items())

    def breaking(self, truths: Iterable[Truth]) -> "Grounding":
        """With the further fact that one of these does not hold."""
        fact, other = Fact(self._ops.negation(self._ops.all_of(truths)), "", (), None), copy(self)
        first, *rest = self.truths_by_rule(Watch())
        other._truths = [[*first, fact.truth], *rest]
        other._facts = [[*(self._facts[0] or ()), fact], *self._facts[1:]]
        return other

    def sum_is(self, factors: Mapping[Term, int], total: int) -> Truth:
        """Each factor is 1 or -1."""
        self._ops.start_afresh()
        more, less = ([x for x in factors if factors[x] == sign] for sign in (1, -1))
        return self._ops.equal(self._ops.total(more), self._ops.total([*less, total]))

    def term_like(self, term: Term, args: tuple[Any, ...]) -> Term:
        self._ops.start_afresh()
        return self._ops.term(term.op, args, None if term.is_truth else (term.low, term.high))

    @property
    def was_misread(self) -> bool:
        self.truths_by_rule(Watch())
        return self._ops.was_misread

    @cached_property
    def objective(self) -> Number:
        """What `best` counts: the genre's objective, or else the sum of its first answer."""
        first = next(iter(self.answers.values()))
        if self.genre.objective is None:
            return self.words.sum(first)
        with self._working_on(self.genre.objective[0]):
            return self._plain(number(self._value(self.genre.objective[0]), "this expression"))

    @cached_property
    def shown(self) -> dict[Cell, Number]:
        """The numbers that a partition prints in its cells."""
        shown: dict[Cell, Number] = {}
        for name in self.answers:
            if show := self.genre.answers[name].show:
                with self._working_on(show):
                    at = self._value(show)
                    shown |= {c: self._plain(number(at(c), "show")) for c in self.words.cells}
        return shown

    @cached_property
    def known(self) -> list[Known]:
        if not self.board.known:
            return []
        return list(known_in(self.genre, self.board, self.answers, self.shown))

    def check(self) -> None:
        """Refuses a board that is none of this genre, or whose known cells do not fit."""
        for check in self.genre.checks:
            for fact in self.instances(check):
                cause = f'"{self.sentence(fact, lambda _: None)}"'
                raise PuzzleError(f"this is no {self.genre.name}, as it fails the check {cause}")
        self.known  # noqa: B018

    def instances(self, rule: Rule) -> list[Fact]:
        """The facts of a check or a technique, which is none of the genre's rules."""
        self.answers  # noqa: B018  # which puts the definitions in scope
        self._ops.start_afresh()
        return self._facts_of(rule, {})

    def worked_out(self, expression: Expression, *arguments: Any) -> Any:
        """Its value for these values of its variables, if it has any."""
        self.answers  # noqa: B018  # which puts the answers in scope
        with self._working_on(expression):
            self._ops.start_afresh()
            value = self._value(expression)
            value = value(*arguments) if arguments else value
            return self._plain(value) if isinstance(value, Term) else value

    def graph_of(self, partition: str) -> Graph:
        graph: Graph = self.words._divided(self.answers[partition]).args[0]
        return graph

    def sentence(self, fact: Fact, value_of: Callable[[Term], int | None]) -> str:
        """The rule's own words for this instance of it."""
        if isinstance(fact.rule, str):
            return fact.rule
        pieces = []
        for piece in fact.rule.say:
            if isinstance(piece, Expression):
                with self._working_on(piece):
                    value = self._value(piece)(*fact.values)
                if isinstance(value, Term):
                    value = value_of(self._plain(value))
                piece = "..." if value is None else in_words(value, self.board)
            pieces.append(piece)
        return "".join(pieces)

    def _facts_at(self, index: int) -> list[Fact]:
        """In the order of the genre's `rules_inputs`."""
        if 0 < index <= len(self.genre.rules):
            return self._facts_of(self.genre.rules[index - 1], self._instances[index])
        if index:
            truths = [(self._ops.contains(x.number, Seq(x.values)), x.sentence) for x in self.known]
        else:
            parts = (x for name, x in self.answers.items() if self.genre.answers[name].is_partition)
            truths = [(self.words._divided(x), DIVIDED) for x in parts]
        return [fact for truth, say in truths for fact in self._split(truth, say, (None,))]

    def _facts_of(self, rule: Rule, known: Instances) -> list[Fact]:
        facts: list[Fact] = []
        instances: list[tuple[tuple[Any, ...], Truth]] = [((None,), True)]
        if rule.loop:
            with self._working_on(rule.loop):
                instances = self._value(rule.loop)
        entries = [
            (self._scope[self.genre.slot(name)].get, at) for name, at in rule.holds.compiled.entries
        ]
        with self._working_on(rule.holds):
            holds = self._value(rule.holds)
            for values, applies in instances:
                if not entries or {*map(type, values)} != {tuple}:
                    facts += self._instance(rule, holds, values, applies)
                    continue
                key = values, applies, *[clue_at(values[index]) for clue_at, index in entries]
                if key not in known:
                    known[key] = self._instance(rule, holds, values, applies)
                facts += known[key]
        return facts

    def _instance(
        self, rule: Rule, holds: Any, values: tuple[Any, ...], applies: Truth
    ) -> list[Fact]:
        if not is_truth(truth := holds(*values)):
            if not rule.holds.compiled.name.is_logical:
                raise mistake("`holds`", "a truth, such as a comparison", truth)
            truth = self._ops.truth(truth)
        truth = self._ops.implies(applies, truth)
        if type(truth) is Term and truth.op not in ("all", "at") and not truth.whole_rule:
            return [Fact(truth, rule, values, None)]
        return list(self._split(truth, rule, values))

    def _split(self, whole: Truth, rule: Rule | str, values: tuple[Any, ...]) -> Iterator[Fact]:
        """Each part of an `and` is a fact of its own, however often definitions repeat it."""
        waiting: list[tuple[Truth, Point | None]] = [(whole, None)]
        seen: set[Term] = set()
        while waiting:
            truth, place = waiting.pop()
            if not isinstance(truth, Term):
                yield from () if truth else [Fact(False, rule, values, place)]
            elif truth.op == "at":
                waiting.append(truth.args)
            elif truth.op != "all":
                is_whole = truth.op in WHOLE_RULES
                yield Fact(truth if is_whole else self._plain(truth), rule, values, place)
            elif truth not in seen:
                seen.add(truth)
                self._ops.spend(len(truth.args) >> 2)
                waiting += [(part, place) for part in reversed(truth.args)]

    @staticmethod
    def _plain(value: Value) -> Value:
        if isinstance(value, Term) and value.whole_rule:
            raise PuzzleError(not_alone(value.whole_rule))
        return value

    def _define(self, uses_answer: bool) -> None:
        for name, definition in self.genre.definitions.items():
            meaning, changed = definition.compiled.name, self.changed
            is_kept = changed is not None and changed.isdisjoint(meaning.inputs)
            if meaning.uses_answer == uses_answer and not is_kept:
                with self._working_on(definition):
                    value = self._value(definition)
                    self._scope[OWN + name] = _remembered(value) if meaning.arguments else value

    def _answer(self, kind: AnswerKind) -> Answer:
        with self._working_on(kind.on):
            listed = self._ops.known(self._value(kind.on), "`on`")
            if len(kinds := set(map(kind_of, listed))) > 1 or not kinds <= set(PLACES):
                raise PuzzleError("expected cells, corners, links or edges, all of one kind")
            if kind.has_look and kinds & {"a link", "an edge"}:
                refuse_doubt("links and edges are drawn as lines, with no `marks` or `draw`")
            places = dict.fromkeys(listed)
            drawable.require_on_board(list(places), self.board, self.words)
        bounds = None
        if kind.bounds:
            with self._working_on(kind.bounds[0]):
                low, high = (whole(self._value(end), "a range") for end in kind.bounds)
                limits.VALUES.enforce(high - low + 1, "this range has")
                if not 0 <= low <= high:
                    raise PuzzleError(f"expected a range from 0 or more upwards, not {low}..{high}")
                self._ops.spend(len(places) * (high - low) // 4)
            bounds = low, high
        unknowns = {at: self._ops.term("unknown", (kind.name, at), bounds) for at in places}
        return Answer(kind.name, unknowns, bounds is None, kind.is_partition)

    def _value(self, expression: Expression) -> Any:
        for name in expression.compiled.words - self._scope.keys():
            owner, prefix = (self.words, WORD) if name.startswith(WORD) else (self._ops, OPERATOR)
            self._scope[name] = getattr(owner, name.removeprefix(prefix))
        return eval(expression.compiled.code, self._scope)  # see `syntax` for why this is safe

    @contextmanager
    def _working_on(self, expression: Expression) -> Iterator[None]:
        with expression.origin.blamed(*expression.key):
            try:
                yield
            except (RecursionError, OverflowError):
                raise LimitError("this is too large to work out") from None
            except NameError:
                raise PuzzleError("a variable is used before its own `for`; rename one") from None


@lru_cache(maxsize=16)  # a book of boards has few sizes
def _usual_regions(genre: Genre, name: str, blank: Board) -> Regions:
    grounding = Grounding(genre, blank)
    regions = grounding.words._shapes(grounding._value(genre.defaults[name]), "default")
    return Regions(name, map(Seq, regions))


def _holes_in(genre: Genre, board: Board) -> Container[Cell]:
    """A board with no entry for them at all is only there to work out the usual ones."""
    if not genre.hole or (marked := board.clues.get(genre.hole.name)) is None:
        return ()
    if marked or not (usual := genre.usual_holes.get(genre.hole.name)):
        return marked
    blank = Grounding(genre, replace(board, clues={}))
    with blank._working_on(usual):
        return blank.words._walls(blank._value(usual))


def _as_list(value: Any) -> Any:
    return Seq(map(_as_list, value)) if isinstance(value, tuple) else value


def _remembered(function: Callable[..., Any]) -> Callable[..., Any]:
    """Rules often ask a definition about the same place."""
    values: dict[tuple[Any, ...], Any] = {}

    def value_at(*arguments: Any) -> Any:
        if not _PLAIN.issuperset(map(type, arguments)):
            return function(*arguments)
        if arguments not in values:
            values[arguments] = function(*arguments)
        return values[arguments]

    return value_at


def _listed(kind: ClueKind, clues: Mapping[Any, Any]) -> Seq | Clue:
    """A cell or a pair is a place like any other. Longer clues are lists."""
    values = [Seq(value or ()) if kind.has_list else value for value in clues.values()]
    if kind.type in ("cells", "pairs", "diagonals"):
        places = "a cell" if kind.type == "cells" else "a link"
        return Clue(kind.name, dict(sorted(zip(clues, values))), not kind.has_value, places)
    lists = [Seq(map(Seq, x) if kind.type == "matches" else x) for x in clues]
    return Clue(kind.name, dict(zip(lists, values)), False, LIST) if kind.has_value else Seq(lists)


def _is_reordered(kind: ClueKind, old: Board, new: Board) -> bool:
    """A rule can tell the order of paths."""
    return kind.is_listed and list(old.clues[kind.name]) != list(new.clues[kind.name])
