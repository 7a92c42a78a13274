"""A genre: what the setter draws, what the solver finds, and the rules; checked once, here."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from itertools import combinations
from typing import Any

from satpuzzle import catalogue, limits
from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.geometry.lattices import LATTICES
from satpuzzle.language import syntax
from satpuzzle.language.clue_kinds import LABELS, ClueKind, clue_kind, moved
from satpuzzle.language.declarations import AnswerKind, Expression, Rule, answer_kind
from satpuzzle.language.link_layout import LinkLayout, link_layout
from satpuzzle.language.notation import GENRE_KEYS, setting_like
from satpuzzle.language.scope import TAKEN, Scope
from satpuzzle.language.syntax import Name
from satpuzzle.toml_text import Origin, parsed
from satpuzzle.words import listed, quoted, unknown

VERSION = 1
LISTING_KEYS = "aliases", "group", "everyday", "any_lattice"
"""Those that count only in a built-in genre."""
KNOWN_INPUT = "(known)"
"""Beside the names of settings and clues, for what a board already shows of its answer."""

_OFF_CELLS = "links", "link", "links_at", "touches", "edges", "sides", "corners", "corners_of"
_GENRE_FILE_KEYS = "glance", "lookahead", "generate", "checks", "techniques", "wording"


class Genre(Scope):
    """The keys are those of a genre file. `rule` is a genre that this one includes, or several."""

    has_answers = True
    constraints: tuple[str, ...] = ()
    """The built-in ones that a board's keys have added to `unconstrained`."""
    unconstrained: "Genre"
    is_constraint = False

    def __init__(self, origin: Origin = Origin(), /, **keys: Any) -> None:  # noqa: B008
        self._origin = origin
        with origin.blamed():
            self._check_version(keys.get("version", VERSION))
            keys = settings.table(
                keys, (), [*GENRE_KEYS, "lattice", *_GENRE_FILE_KEYS, *LISTING_KEYS]
            )
            with under_key("rule"):
                self._include(bases := list(map(genre_for, included(keys.get("rule")))))
            self._read(keys)
            with under_key("rule"):
                _require_tied([] if keys.get("rules") else bases)
        references = [base.reference for base in bases]
        inherited = {"rule": references if len(bases) > 1 else references[0]} if bases else {}
        own = {key: value for key, value in keys.items() if key != "rule"}
        if bases[1:] and own.keys() <= {"version"} and all(x.is_constraint for x in bases[1:]):
            self.unconstrained, self.constraints = bases[0], tuple(map(str, references[1:]))
        own = json.loads(json.dumps(own, default=_refuse_value))
        self.reference: str | dict[str, Any] = {"version": VERSION, **inherited, **own}
        """What a puzzle file gives as its `rule`: a built-in genre's name, or else all the keys."""

    def __repr__(self) -> str:
        return f"<Genre {self.name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return genre_for, (self.reference,)

    @cached_property
    def without_rules(self) -> "Genre":
        """Only its clues, so that any board can be drawn."""
        bare, tables = object.__new__(Genre), ("defaults", "usual_holes", "definitions", "answers")
        vars(bare).update(vars(self), rules=[], **{table: {} for table in tables})
        return bare

    @cached_property
    def answers_inputs(self) -> frozenset[str]:
        """The settings and kinds of clue that decide what the unknowns are."""
        own = (x for kind in self.answers.values() for x in (kind.on, *(kind.bounds or ())))
        return _inputs_of(own).union([self.hole.name] if self.hole else ())

    @cached_property
    def rules_inputs(self) -> list[frozenset[str]]:
        """Those that each rule reads. First comes what a partition asks, and last what is known."""
        own = (_inputs_of([rule.loop, rule.holds]) for rule in self.rules)
        return [frozenset(), *own, frozenset([KNOWN_INPUT])]

    @staticmethod
    def _check_version(version: object) -> None:
        if settings.whole("version", version) > VERSION:
            with under_key("version"):
                raise PuzzleError(f"this genre has version {version}; it needs a newer satpuzzle")

    def _include(self, bases: Sequence["Genre"]) -> None:
        """What two of them share is taken once."""
        super().__init__(_name_of(bases), {}, {})
        self.built_ins = frozenset[str]().union(*(x.built_ins for x in bases))
        self.is_for_squares = any(base.is_for_squares for base in bases)
        self.takes_constraints = any(base.takes_constraints for base in bases)
        self.hidden_settings = frozenset[str]().union(*(x.hidden_settings for x in bases))
        self.about_clues: dict[str, list[str]] = {}
        """For a constraint's rules in prose: the kinds of clue without which they say nothing."""
        self.defaults: dict[str, Expression] = {}
        self.usual_holes: dict[str, Expression] = {}
        self.answers: dict[str, AnswerKind] = {}
        self.definitions = {}
        self.rules: list[Rule] = []
        self.checks: list[Rule] = []
        """What a board must meet to be one of this genre at all."""
        self.techniques = []
        self.wording: dict[str, list[str | Expression]] = {}
        """Phrases of the rules in prose, each as it is said of one board."""
        self.scattered: dict[str, tuple[Any, Origin]] = {}
        """The entries that add listed clues to an inherited `[generate]`."""
        self.link: LinkLayout | None = None  # a link would lose what is added here
        self._names = {}
        self._declared: dict[str, ClueKind] = {}  # as they were before any moved to another grid
        self._moved: dict[str, ClueKind] = {}
        for one, other in combinations(bases, 2):
            for name in sorted(one._names.keys() & other._names.keys()):
                moves = {x._moved[name].grid for x in (one, other) if name in x._moved}
                if one._meaning(name) != other._meaning(name) or len(moves) > 1:
                    both = f"{one.name} and {other.name}"
                    raise PuzzleError(f"{both} mean different things by {name!r}")
        for base in bases:
            self._moved |= base._moved
            self.usual_holes |= base.usual_holes
            for table in "settings", "_declared", "defaults", "answers", "definitions", "_names":
                getattr(self, table).update(getattr(base, table))
            self.rules += [rule for rule in base.rules if rule not in self.rules]
            self.techniques += [x for x in base.techniques if x not in self.techniques]
            self.checks += [check for check in base.checks if check not in self.checks]
            self.blanks += [blank for blank in base.blanks if blank not in self.blanks]
            self.abouts += [x for x in base.abouts if not any(x in own for own in self.abouts)]
            self.about_clues |= base.about_clues
            self.wording |= base.wording
            self.scattered |= base.scattered
        self.clues.update(self._declared | self._moved)
        self.about: str = " ".join(dict.fromkeys(x.about for x in bases if x.about))
        self.described: list[Rule] = [rule for base in bases for rule in base.described]
        """The rules that `abouts` cover."""
        self.is_square = any(base.is_square for base in bases)
        self.may_be_oblong = {base.may_be_oblong for base in bases if base.is_square} == {True}
        self.glance: int = max((base.glance for base in bases), default=1)
        self.lookahead: int = max((base.lookahead for base in bases), default=0)
        self.lattice = _agreed("lattice", [base.lattice for base in bases]) or "square"
        self.objective: tuple[Expression, bool] | None = _agreed(
            "objective", [base.objective for base in bases]
        )
        fullest_first = sorted(bases, key=lambda base: -len(base.clues))
        self.generate: tuple[Any, Origin] | None = next(
            (base.generate for base in fullest_first if base.generate), None
        )
        """Its `[generate]` and the file of that, which is read only when it is needed."""

    def _meaning(self, name: str) -> list[Any]:
        clues = {key: kind._replace(written_as=()) for key, kind in self._declared.items()}
        tables = self.settings, clues, self.defaults, self.answers, self.definitions
        return [(name in table, table.get(name)) for table in tables]

    def _read(self, keys: Mapping[str, Any]) -> None:
        is_variant = self.rules and "name" not in keys and keys.keys() - {"rule", "version"}
        self.name = settings.text(
            "name", keys.get("name", self.name + " variant" * bool(is_variant))
        )
        self.about = " ".join(settings.text("about", keys.get("about", self.about)).split())
        if "square" in keys:
            self.may_be_oblong = keys["square"] == "usually"
            self.is_square = self.may_be_oblong or settings.flag("square", keys["square"])
        self.lattice = settings.one_of("lattice", keys.get("lattice", self.lattice), LATTICES)
        self.glance = settings.whole("glance", keys.get("glance", self.glance))
        lookahead = settings.whole("lookahead", keys.get("lookahead", self.lookahead))
        self.lookahead = max(lookahead, self.glance + 2)
        self.blanks = [*self.blanks, *settings.text("blank", keys.get("blank", "")).lower().split()]
        for name, value in _entries(keys, "settings"):
            with under_key("settings"):
                self._declare(name, Name(inputs=frozenset([name])), is_key=True)
                usual = () if isinstance(value, list) else 0
                self.settings[name] = None if value == [] else setting_like(usual, name, value)
        self._read_clues(keys)
        for name, _ in _entries(keys, "answer"):
            with under_key("answer"):
                self._declare(name, Name(uses_answer=True))
        for head, text in _entries(keys, "define"):
            self._define(head, text)
        for name, entry in _entries(keys, "answer"):
            with under_key("answer", name):
                self.answers[name] = answer_kind(name, entry, partial(self._of_answer, name))
        if not self.answers:
            raise PuzzleError("a genre needs an [answer]: what the solver has to find")
        self._note_marks()
        self.rules += self._rules_under("rules", keys)
        self.checks += self._rules_under("checks", keys)
        self.techniques += list(self._techniques_in(keys))
        for phrase, text in _entries(keys, "wording"):
            with under_key("wording", phrase):
                words = settings.text("", text)
            self.wording[phrase] = self._phrase(words, ("wording", phrase))
        if "about" in keys and self.about:
            self.abouts, self.described = [*self.abouts, self.about], list(self.rules)
        if keys.keys() >= {"maximize", "minimize"}:
            raise PuzzleError("give maximize or minimize, not both")
        for sense in keys.keys() & {"maximize", "minimize"}:
            self.objective = self._expression(keys[sense], (sense,)), sense == "maximize"
        if (
            "generate" in keys
            and self.generate
            and _only_scatters(table := keys["generate"], self.clues)
        ):
            self.scattered |= {name: (x, self._origin) for name, x in table["clues"].items()}
        elif "generate" in keys:
            self.generate = keys["generate"], self._origin
        if "link" in keys:
            with under_key("link"):
                self.link = link_layout(keys["link"], self.puzzle_keys, list(self.clues))

    def _note_marks(self) -> None:
        """Those of the first answer in cells, which a board may show among its clues."""
        off_cells = {syntax.WORD + word for word in _OFF_CELLS}
        kinds = (x for x in self.answers.values() if off_cells.isdisjoint(x.on.compiled.words))
        if (kind := next(kinds, None)) and self.known_keys:
            self.finds_numbers = bool(kind.bounds) and not kind.signs[1:]
            others = "\N{FULL BLOCK}\N{BLACK SQUARE}" if kind.draw == "shade" else kind.draw[:1]
            others = "" if others.isascii() else others
            self.found_marks = () if kind.bounds else (kind.marks[0], *others)

    def _read_clues(self, keys: Mapping[str, Any]) -> None:
        for name, entry in _entries(keys, "clues"):
            if name in self.clues and isinstance(entry, Mapping) and entry.keys() == {"grid"}:
                with under_key("clues", name):
                    self.clues[name] = self._moved[name] = moved(self.clues[name], entry["grid"])
                continue
            with under_key("clues", name):
                kind = clue_kind(name, entry)
            with under_key("clues"):
                self._declare(name, Name(inputs=frozenset([name]), is_clue=kind.is_token))
            self.clues[name] = self._declared[name] = kind
            self.symmetric |= {name} if LABELS in kind.written_as else set()
        for index, kind in enumerate(kinds := list(self.clues.values())):
            with under_key("clues", kind.name):
                self._check_grid(kind, kinds[: index + 1])
        for name, entry in _entries(keys, "clues"):
            kind = self.clues[name]
            for key, other in ("also", kind.also), ("needs", kind.needs):
                fits = [k.name for k in self.clues.values() if key == "needs" or k.type == "marks"]
                if other and other not in fits:
                    with under_key("clues", name, key):
                        raise PuzzleError(unknown("clue", other, fits))
            if "default" in entry:
                if kind.type != "regions" and not kind.is_hole:
                    with under_key("clues", name, "default"):
                        raise PuzzleError("only regions and holes can have a default")
                names = dict.fromkeys(self.settings, Name())
                usual = self._expression(entry["default"], ("clues", name, "default"), names=names)
                (self.usual_holes if kind.is_hole else self.defaults)[name] = usual
        with under_key("clues"):
            self.legends  # noqa: B018  # which refuses clues that look alike

    def _check_grid(self, kind: ClueKind, so_far: list[ClueKind]) -> None:
        if kind.grid in (*TAKEN, *self.settings) or not re.fullmatch(r"[a-z]\w*", kind.grid):
            raise settings.wrong("grid", kind.grid, "a word that is no other key of a puzzle")
        if kind.is_hole and sum(k.is_hole for k in so_far) > 1:
            raise PuzzleError("only one kind of clue can be the holes")
        sharing = [k for k in so_far if k.grid == kind.grid and not k.is_hole]
        if len({"corners" in k.on for k in sharing}) > 1:
            raise PuzzleError("clues on corners need a grid of their own; name one with `grid`")
        sharing = [k for k in sharing if "cells" in k.on or k.is_listed]
        if len(sharing) > 1 and not all(k.is_token for k in sharing):
            raise PuzzleError(
                "regions and paths need a grid of their own; name one, as in grid = 'regions'"
            )


def genre_for(rule: object) -> Genre:
    """From a built-in genre's name, or a genre's keys. It never opens a user's file."""
    if isinstance(rule, Genre):
        return rule
    if isinstance(rule, Mapping):
        return Genre(**{str(key): value for key, value in rule.items()})
    if isinstance(rule, list | tuple) and rule:
        return Genre(rule=rule) if len(rule) > 1 else genre_for(included(rule)[0])
    if not isinstance(rule, str):
        raise PuzzleError(f"expected the name of a genre, not {quoted(rule)}")
    return _built_in(catalogue.named(rule))


def included(rule: object) -> list[Any]:
    """The genres that the value of a `rule` names."""
    if not isinstance(rule, list | tuple):
        return [] if rule is None else [rule]
    if any(isinstance(x, Mapping) and x.keys() & {"holds", "say", "for"} for x in rule):
        raise PuzzleError("write [[rules]], with an s")
    limits.INCLUDED.enforce(len(rule), "this names")
    return list(rule)


def genre_in(text: str, source: str, opened: Callable[[Any], Any] = lambda rule: rule) -> Genre:
    """From the text of a genre file. `opened` finds the genres that its `rule` names."""
    origin = Origin(source, text)
    with origin.blamed():
        keys = parsed(text)
        if str(keys.pop("kind", "")).lower() != "genre":
            raise PuzzleError('a genre file starts with kind = "genre"')
        for key in filter(lambda key: key.lower() == "rule", keys):
            with under_key(key):
                keys[key] = list(map(opened, included(keys[key])))
    return Genre(origin, **keys)


@cache
def _built_in(name: str) -> Genre:
    genre = genre_in(catalogue.text_of(name), source := f"the genre {name}")
    genre.is_for_squares |= "any_lattice" not in genre.reference
    genre.reference, genre.built_ins = name, genre.built_ins | {name}
    for hidden in *genre.definitions, *(key for key, x in genre.settings.items() if x is None):
        genre._names[hidden] = genre._names[hidden]._replace(yields=True)
    genre.takes_constraints |= name == "sudoku"
    genre.is_constraint = name not in catalogue.names()
    if not genre.is_constraint:
        genre.about = " ".join(genre.abouts)
        genre.abouts = [genre.about]
    elif all(rule.holds.origin.source != source for rule in genre.rules):
        genre.abouts[1:] = [genre.about]  # it only sums up those that it includes
    elif own := [x.name for x in genre.clues.values() if x.grid == catalogue.key_of(name)]:
        genre.about_clues[genre.about] = own
    return genre


def _name_of(bases: Sequence[Genre]) -> str:
    """As in "Killer Sudoku with arrows and thermometers"."""
    added = list(dict.fromkeys(base.name for base in bases if base.is_constraint))
    names = " and ".join(dict.fromkeys(base.name for base in bases if not base.is_constraint))
    return f"{names or 'Sudoku'} with {listed(added)}" if added else names or "Grid puzzle"


def _require_tied(bases: Sequence[Genre]) -> None:
    """Or else each would be solved by itself, and the count would be the product of theirs."""
    for one in bases:
        others = [base for base in bases if base is not one]
        if others and all(one.answers.keys().isdisjoint(x.answers) for x in others):
            finds = [f"{x.name} finds {listed(list(x.answers))}" for x in (one, others[0])]
            raise PuzzleError(f"{' and '.join(finds)}; add a rule that says how they are related")


def _inputs_of(expressions: Iterable[Expression | None]) -> frozenset[str]:
    return frozenset().union(*(x.compiled.name.inputs for x in expressions if x))


def _refuse_value(value: object) -> None:
    raise PuzzleError(f"a genre holds only what a file can, not {quoted(value)}")


def _agreed(what: str, values: list[Any]) -> Any:
    """The one that the included genres have, if any has."""
    stated = [value for value in values if value is not None]
    if any(value != stated[0] for value in stated):
        raise PuzzleError(f"these genres differ in their {what}")
    return next(iter(stated), None)


def _entries(keys: Mapping[str, Any], table: str) -> list[tuple[str, Any]]:
    with under_key(table):
        return [(str(name), x) for name, x in settings.mapping(keys.get(table, {})).items()]


def _only_scatters(table: Any, clues: Mapping[str, ClueKind]) -> bool:
    """Whether a `[generate]` has nothing but a `number` of some listed clues."""
    entries = table.get("clues") if isinstance(table, Mapping) and len(table) == 1 else None
    return (
        isinstance(entries, Mapping)
        and bool(entries)
        and all(
            name in clues
            and clues[name].is_listed
            and isinstance(entry, Mapping)
            and "number" in entry
            for name, entry in entries.items()
        )
    )
