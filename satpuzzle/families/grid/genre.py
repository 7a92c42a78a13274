"""A genre: what the setter draws, what the solver finds, and the rules; checked once, here."""

import keyword
import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import cache, partial
from typing import Any, NamedTuple

from satpuzzle import catalogue
from satpuzzle.errors import PuzzleError, refuse_doubt, under_key
from satpuzzle.families import settings
from satpuzzle.families.grid.clue_kinds import SIDES, ClueKind, Legend, clue_kind
from satpuzzle.families.grid.language import syntax
from satpuzzle.families.grid.language.syntax import Compiled, Name
from satpuzzle.families.grid.link_layout import LinkLayout, link_layout
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices import LATTICES
from satpuzzle.toml_text import Origin, parsed
from satpuzzle.words import quoted, unknown

VERSION = 1
KEYS = (
    *("version", "rule", "name", "about", "square", "blank", "settings", "clues", "answer"),
    *("define", "rules", "maximize", "minimize", "link"),
)
SCATTERED = "scattered"
LAYOUT_KEYS = "lattice", "shape", "first", SCATTERED
"""Those of a puzzle, unless its genre has a setting or a grid of that name."""
TAKEN = (*KEYS, *SIDES, "kind", "size", "rows", "columns", "remarks")
"""The keys that a puzzle file has already, so that no setting or grid can be named so."""
ANSWER_LOOKS = ("circle", "disc", "shade", "star", "tent", "line")

_DEFINED = re.compile(r"\s*(\w+)\s*(?:\(([\w\s,]+)\)\s*)?")
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


class Expression(NamedTuple):
    compiled: Compiled
    origin: Origin
    key: tuple[str, ...]


class AnswerKind(NamedTuple):
    name: str
    on: Expression
    bounds: tuple[Expression, Expression] | None
    """Of a number; None for yes or no."""
    draw: str
    marks: tuple[str, ...]
    is_partition: bool
    show: Expression | None
    """For a partition, the number to print in a cell."""
    has_look: bool
    """Whether the file says how a yes is drawn."""


class Rule(NamedTuple):
    loop: Expression | None
    holds: Expression
    say: list[str | Expression]


class Genre:
    """The keys are those of a genre file. `rule` is a genre that this one adds to."""

    _within: tuple[str, ...] = ()
    """The table of the file that its own keys stand in."""

    def __init__(self, origin: Origin = Origin(), /, **keys: Any) -> None:  # noqa: B008
        self._origin = origin
        with origin.blamed():
            self._check_version(keys.get("version", VERSION))
            keys = settings.table(keys, (), [*KEYS, "lattice", "glance", "generate"])
            with under_key("rule"):
                if isinstance(keys.get("rule"), list):
                    raise PuzzleError("write [[rules]], with an s")
                base = None if keys.get("rule") is None else genre_for(keys["rule"])
            self._inherit(base)
            self._read(keys)
        inherited = {"rule": base.reference} if base else {}
        own = deepcopy({key: value for key, value in keys.items() if key != "rule"})
        self.reference: str | dict[str, Any] = {"version": VERSION, **inherited, **own}
        """What a puzzle file gives as its `rule`: a built-in genre's name, or else all the keys."""

    def __repr__(self) -> str:
        return f"<Genre {self.name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return genre_for, (self.reference,)

    @property
    def grids(self) -> list[str]:
        """The keys of a puzzle whose text is a grid."""
        named = [kind.grid for kind in self.clues.values() if kind.type != "paths"]
        return list(dict.fromkeys(["board", *named]))

    @property
    def margins(self) -> list[str]:
        return [side for side in SIDES if any(side in kind.on for kind in self.clues.values())]

    @property
    def paths(self) -> list[str]:
        return [kind.grid for kind in self.clues.values() if kind.type == "paths"]

    @property
    def puzzle_keys(self) -> list[str]:
        return [*self.settings, *self.margins, *self.grids, *self.paths]

    @property
    def layout_keys(self) -> list[str]:
        return [key for key in LAYOUT_KEYS if key not in self.puzzle_keys]

    def reads(self, sign: str) -> bool:
        """Whether the sign can be part of a clue."""
        return any(sign in kind.signs for kind in self.clues.values())

    def is_on_corners(self, grid: str) -> bool:
        return any(kind.grid == grid and "corners" in kind.on for kind in self.clues.values())

    def regions_in(self, grid: str) -> ClueKind | None:
        return next(
            (k for k in self.clues.values() if k.grid == grid and k.type == "regions"), None
        )

    @staticmethod
    def _check_version(version: object) -> None:
        if settings.whole("version", version) > VERSION:
            with under_key("version"):
                raise PuzzleError(f"this genre has version {version}; it needs a newer satpuzzle")

    def _inherit(self, base: "Genre | None") -> None:
        self.name: str = base.name if base else "Grid puzzle"
        self.about: str = base.about if base else ""
        self.abouts: list[str] = list(base.abouts) if base else []
        """Those of the genres that it adds to, and then its own."""
        self.described: int = base.described if base else 0
        """How many of the first rules those cover."""
        self.is_square: bool = base.is_square if base else False
        self.lattice: str = base.lattice if base else "square"
        self.glance: int = base.glance if base else 1
        self.blanks: list[str] = base.blanks if base else []
        self.settings: dict[str, int | None] = dict(base.settings) if base else {}
        self.clues: dict[str, ClueKind] = dict(base.clues) if base else {}
        self.defaults: dict[str, Expression] = dict(base.defaults) if base else {}
        self.answers: dict[str, AnswerKind] = dict(base.answers) if base else {}
        self.definitions: dict[str, Expression] = dict(base.definitions) if base else {}
        self.rules: list[Rule] = list(base.rules) if base else []
        self.objective: tuple[Expression, bool] | None = base.objective if base else None
        self.link: LinkLayout | None = None  # a link would lose what is added here
        self.generate: tuple[Any, Origin] | None = base.generate if base else None
        """Its `[generate]` and the file of that, which is read only when it is needed."""
        self._names: dict[str, Name] = dict(base._names) if base else {}

    def _read(self, keys: Mapping[str, Any]) -> None:
        is_variant = self.rules and "name" not in keys and keys.keys() - {"rule", "version"}
        self.name = settings.text(
            "name", keys.get("name", self.name + " variant" * bool(is_variant))
        )
        self.about = " ".join(settings.text("about", keys.get("about", self.about)).split())
        self.is_square = settings.flag("square", keys.get("square", self.is_square))
        self.lattice = settings.one_of("lattice", keys.get("lattice", self.lattice), LATTICES)
        self.glance = settings.whole("glance", keys.get("glance", self.glance))
        self.blanks = [*self.blanks, *settings.text("blank", keys.get("blank", "")).lower().split()]
        for name, value in _entries(keys, "settings"):
            with under_key("settings"):
                self._declare(name, Name(), is_key=True)
                self.settings[name] = None if value == [] else settings.whole(name, value)
        self._read_clues(keys)
        for name, _ in _entries(keys, "answer"):
            with under_key("answer"):
                self._declare(name, Name(uses_answer=True))
        for head, text in _entries(keys, "define"):
            self._define(head, text)
        for name, entry in _entries(keys, "answer"):
            with under_key("answer", name):
                self.answers[name] = self._answer_kind(name, entry)
        if not self.answers:
            raise PuzzleError("a genre needs an [answer]: what the solver has to find")
        if not isinstance(rules := keys.get("rules", []), list | tuple):
            raise settings.wrong("rules", rules, "a list; start each rule with [[rules]]")
        self.rules += [self._rule(entry, str(number)) for number, entry in enumerate(rules, 1)]
        if "about" in keys and self.about:
            self.abouts, self.described = [*self.abouts, self.about], len(self.rules)
        if keys.keys() >= {"maximize", "minimize"}:
            raise PuzzleError("give maximize or minimize, not both")
        for sense in keys.keys() & {"maximize", "minimize"}:
            self.objective = self._expression(keys[sense], (sense,)), sense == "maximize"
        if "generate" in keys:
            self.generate = keys["generate"], self._origin
        if "link" in keys:
            with under_key("link"):
                self.link = link_layout(keys["link"], self.puzzle_keys)

    def legends_on(self, lattice: Lattice) -> dict[str, Legend]:
        return self.legends if lattice.name == self.lattice else self._legends(lattice)

    def _read_clues(self, keys: Mapping[str, Any]) -> None:
        for name, entry in _entries(keys, "clues"):
            with under_key("clues"):
                self._declare(name, Name())
            with under_key("clues", name):
                kind = self.clues[name] = clue_kind(name, entry)
                self._check_grid(kind)
        for name, entry in _entries(keys, "clues"):
            kind = self.clues[name]
            for key, other in ("also", kind.also), ("needs", kind.needs):
                fits = [k.name for k in self.clues.values() if key == "needs" or k.type == "marks"]
                if other and other not in fits:
                    with under_key("clues", name, key):
                        raise PuzzleError(unknown("clue", other, fits))
            if "default" in entry:
                if kind.type != "regions":
                    with under_key("clues", name, "default"):
                        raise PuzzleError("only regions can have a default")
                names = dict.fromkeys(self.settings, Name())
                place = "clues", name, "default"
                self.defaults[name] = self._expression(entry["default"], place, names=names)
        with under_key("clues"):
            self.legends = self._legends(LATTICES[self.lattice])

    def _check_grid(self, kind: ClueKind) -> None:
        if kind.grid in (*TAKEN, *self.settings) or not re.fullmatch(r"[a-z]\w*", kind.grid):
            raise settings.wrong("grid", kind.grid, "a word that is no other key of a puzzle")
        sharing = [k for k in self.clues.values() if k.grid == kind.grid]
        if len({"corners" in k.on for k in sharing}) > 1:
            raise PuzzleError("clues on corners need a grid of their own; name one with `grid`")
        sharing = [k for k in sharing if "cells" in k.on]
        if len(sharing) > 1 and not all(k.is_token for k in sharing):
            raise PuzzleError(
                "regions and paths need a grid of their own; name one, as in grid = 'regions'"
            )

    def _legends(self, lattice: Lattice) -> dict[str, Legend]:
        return {key: self._legend(key, lattice) for key in [*self.grids, *self.margins]}

    def _legend(self, key: str, lattice: Lattice) -> Legend:
        grid, on = ("board", key) if key in SIDES else (key, "cells")
        on = "corners" if self.is_on_corners(key) else on
        kinds = [k for k in self.clues.values() if k.is_token and k.grid == grid and on in k.on]
        where = (
            f"in the {key} margin"
            if key in SIDES
            else "on a corner"
            if on == "corners"
            else "in a cell"
        )
        return Legend([kind.on_lattice(lattice) for kind in kinds], self.blanks, where)

    def _declare(self, name: str, meaning: Name, is_key: bool = False) -> None:
        with under_key(name):
            if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or keyword.iskeyword(name):
                raise PuzzleError("a name is letters, digits and _, and no word such as `in`")
            is_taken = is_key and (name in (*TAKEN, *self.puzzle_keys) or not name.islower())
            if name in (*self._names, "true", "false") or is_taken:
                raise PuzzleError("this name is taken" + ", or not in lower case" * is_key)
        self._names[name] = meaning

    def _define(self, head: str, text: Any) -> None:
        with under_key("define", head):
            if not (parts := _DEFINED.fullmatch(head)):
                raise PuzzleError("expected a name, or one with variables as in 'lit(c)'")
            parameters = re.findall(r"\w+", parts[2] or "")
            if len(set(parameters) - {*self._names, "true", "false"}) < len(parameters):
                raise PuzzleError("each variable needs a name of its own")
        definition = self._expression(text, ("define", head), parameters)
        with under_key("define"):
            self._declare(parts[1], definition.compiled.name)
        self.definitions[parts[1]] = definition

    def _answer_kind(self, name: str, entry: Any) -> AnswerKind:
        known = "on", "numbers", "parts", "show", "draw", "marks"
        keys = settings.table(settings.mapping(entry), (), known)
        texts = {key: settings.text(key, keys[key]) for key in keys.keys() - {"parts"}}
        is_partition = settings.flag("parts", keys.get("parts", False))
        if texts.keys() - {"show"} if is_partition else "show" in texts:
            raise PuzzleError("parts = true goes with `show` and with no other key")
        on = self._fixed(texts.get("on", "links" if is_partition else "cells"), name, "on")
        bounds = None
        if "numbers" in texts:
            if len(ends := texts["numbers"].split("..")) != 2:
                raise settings.wrong("numbers", texts["numbers"], "a range such as '1..width'")
            bounds = self._fixed(ends[0], name, "numbers"), self._fixed(ends[1], name, "numbers")
        has_look = "marks" in texts or texts.get("draw", "line") != "line"
        if bounds and has_look:
            refuse_doubt("numbers are shown as they are; `marks` and `draw` are for a yes or no")
        draw = texts.get("draw", "disc")
        draw = draw if len(draw) == 1 else settings.one_of("draw", draw, ANSWER_LOOKS)
        usual = draw if len(draw) == 1 and draw.isascii() else "* o"
        marks = texts.get("marks", {"shade": "# x *", "tent": "A *"}.get(draw, usual))
        if not re.fullmatch(r"([^\s\d,;|.+=-] *)+", marks):
            raise settings.wrong(
                "marks", marks, "single signs, and no digit or any of . , ; | + - ="
            )
        show = None
        if "show" in texts:
            show = self._expression(texts["show"], ("answer", name, "show"), ["c"], "show")
        signs = tuple(marks.replace(" ", ""))
        return AnswerKind(name, on, bounds, draw, signs, is_partition, show, has_look)

    def _fixed(self, text: str, answer: str, key: str) -> Expression:
        expression = self._expression(text, ("answer", answer, key), blame=key)
        if expression.compiled.name.uses_answer:
            with under_key(key):
                raise PuzzleError("this cannot depend on an answer")
        return expression

    def _rule(self, entry: Any, number: str) -> Rule:
        with under_key("rules", number):
            keys = settings.table(settings.mapping(entry), ("say", "holds"), ("for",))
            pieces = _PLACEHOLDER.split(" ".join(settings.text("say", keys["say"]).split()))
            loop = None
            if "for" in keys:
                text = settings.text("for", keys["for"])
                with under_key("for"):
                    compiled = syntax.loop(text, self._names)
                loop = Expression(compiled, self._origin, (*self._within, "rules", number, "for"))
        variables = (loop and loop.compiled.variables) or ["_"]
        part = partial(self._expression, parameters=variables)
        holds = part(keys["holds"], ("rules", number, "holds"))
        say = [part(x, ("rules", number, "say")) if i % 2 else x for i, x in enumerate(pieces)]
        return Rule(loop, holds, say)

    def _expression(
        self,
        text: Any,
        key: tuple[str, ...],
        parameters: Sequence[str] = (),
        blame: str | None = None,
        names: Mapping[str, Name] | None = None,
    ) -> Expression:
        """`blame` is the last part of the key, where the caller names the rest."""
        with under_key(*([blame] if blame else key)):
            if not isinstance(text, str):
                raise PuzzleError(f"expected an expression in quotes, not {quoted(text)}")
            compiled = syntax.expression(text, self._names if names is None else names, parameters)
        return Expression(compiled, self._origin, (*self._within, *key))


def genre_for(rule: object) -> Genre:
    """From a built-in genre's name, or a genre's keys. It never opens a user's file."""
    if isinstance(rule, Genre):
        return rule
    if isinstance(rule, Mapping):
        return Genre(**{str(key): value for key, value in rule.items()})
    if not isinstance(rule, str):
        raise PuzzleError(f"expected the name of a genre, not {quoted(rule)}")
    return _built_in(catalogue.named(rule))


def genre_in(text: str, source: str) -> Genre:
    """From the text of a genre file."""
    origin = Origin(source, text)
    with origin.blamed():
        keys = parsed(text)
        if str(keys.pop("kind", "")).lower() != "genre":
            raise PuzzleError('a genre file starts with kind = "genre"')
    return Genre(origin, **keys)


@cache
def _built_in(name: str) -> Genre:
    genre = genre_in(catalogue.text_of(name), f"the genre {name}")
    genre.reference = name
    return genre


def _entries(keys: Mapping[str, Any], table: str) -> list[tuple[str, Any]]:
    with under_key(table):
        return [(str(name), x) for name, x in settings.mapping(keys.get(table, {})).items()]
