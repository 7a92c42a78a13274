"""What a setter draws: the entries of a genre's `[clues]`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from satpuzzle.errors import PuzzleError, refuse_doubt, under_key
from satpuzzle.families import settings
from satpuzzle.geometry.cells import SIDES
from satpuzzle.geometry.lattice import Lattice
from satpuzzle.language.looks import ornaments_in
from satpuzzle.language.values import Direction
from satpuzzle.pictures.ornaments import Ornament
from satpuzzle.pictures.scene import OWN

BLANKS = (".", "-", "_", "\N{MIDDLE DOT}", "")
OTHER_BLANKS = ("0", "-1", "?", "x", "X", "*")
"""Programs use these for an empty place, where they are no clue."""
ARROWS = {
    Direction.up: "^\N{UPWARDS ARROW}nu",
    Direction.down: "v\N{DOWNWARDS ARROW}sd",
    Direction.left: "<\N{LEFTWARDS ARROW}wl",
    Direction.right: ">\N{RIGHTWARDS ARROW}er",
}
SLANTS = {
    Direction.up_left: ("\N{NORTH WEST ARROW}", "nw"),
    Direction.up_right: ("\N{NORTH EAST ARROW}", "ne"),
    Direction.down_left: ("\N{SOUTH WEST ARROW}", "sw"),
    Direction.down_right: ("\N{SOUTH EAST ARROW}", "se"),
}
UNKNOWN = -1
"""In a list, a number that is written as a question mark."""
LOOKS = {
    "marks": ("text", "corner", "black", "grey", "circle", "disc", "tree", "blank"),
    "numbers": ("text", "corner", "circle"),
    "lists": ("text", "compass"),
    "letters": ("text", "corner", "circle"),
    "arrows": ("text",),
    "regions": ("borders", "cages", "colours"),
    "paths": ("line", "border", "circle", "disc", "less"),
    "groups": ("cages", "grey"),
    "pairs": ("circle", "disc"),
    "cells": ("text", "grey"),
    "diagonals": ("pointer",),
    "matches": ("grey",),
    "spots": ("circle", "disc"),
}
"""By the type of a clue, how it can be drawn. The first is the default."""
LISTED = ("paths", "groups", "pairs", "cells", "diagonals", "matches", "spots")
"""The types that are written by the names of their cells, under a key of their own."""

LABELS, PENCIL, OPPOSITE = WAYS_TO_WRITE = "labels", "pencil", "opposite"
MOST_PENCILLED = 9  # digits; past that, "12" is a number

_KEYS = ("on", "grid", "also", "needs", "draw", "before", "after", "default", "partial", "written")
_LISTED_KEYS = ("value", "values", "optional", "simple", "sign")
_FLAGS_OF = {"hole": "marks", "slants": "arrows", "colours": "lists", "unknown": "lists"}
_FLAGS = {"partial", "optional", "simple", *_FLAGS_OF}


class ClueKind(NamedTuple):
    name: str
    type: str
    draw: str
    grid: str
    """The puzzle's key whose text shows it."""
    on: tuple[str, ...]
    marks: tuple[str, ...] = ()
    low: int = 0
    high: int = settings.LARGEST
    before: str = ""
    """A number that stands before this mark, as 12 does in Kakuro's 12\\7."""
    after: str = ""
    also: str | None = None
    needs: str | None = None
    is_partial: bool = False
    up_to: str = ""
    """`beside` or `around`, if the highest number is that of a cell's neighbours."""
    ornaments: tuple[Ornament, ...] = ()
    """If the genre draws it from items of its own."""
    written_as: tuple[str, ...] = ()
    """`LABELS`: as any symbols. `PENCIL`: several to a cell. `OPPOSITE`: in the other margin."""
    has_value: bool = False
    has_list: bool = False
    """Whether the value of a listed clue is several numbers."""
    is_optional: bool = False
    """Whether a listed clue may lack its value, which is then 0."""
    may_return: bool = False
    """Whether a path may have a cell twice."""
    sign: str = ""
    """For a listed clue in plain text."""
    is_hole: bool = False
    """Whether a mark takes its cell off the board."""
    has_slants: bool = False
    has_colours: bool = False
    """Whether each entry of a list is a length and a colour, which is written as a letter."""
    has_unknowns: bool = False
    symbols: tuple[tuple[str, int], ...] = ()
    """The names and styles that Penpa+ has for a mark. The first is written."""

    @property
    def arrows(self) -> Mapping[Direction, Sequence[str]]:
        """The spellings of each direction that it can have."""
        return {} if self.type != "arrows" else {**ARROWS, **(SLANTS if self.has_slants else {})}

    @property
    def separator(self) -> str:
        """Between the numbers of a list."""
        return "/" if "cells" in self.on else " "

    def on_lattice(self, lattice: Lattice) -> "ClueKind":
        return self._replace(high=len(getattr(lattice, self.up_to)((0, 0)))) if self.up_to else self

    @property
    def is_token(self) -> bool:
        """Whether it is written in a cell, beside other clues."""
        return self.type != "regions" and not self.is_listed

    @property
    def is_listed(self) -> bool:
        return self.type in LISTED

    @property
    def noun(self) -> str:
        return self.name.replace("_", " ")

    @property
    def range(self) -> str:
        is_open = self.high == settings.LARGEST
        return f"{self.low} or more" if is_open else f"{self.low} to {self.high}"

    @property
    def usual_value(self) -> int:
        """Of a listed clue that is written with none."""
        return 0 if self.has_value else True

    def shows(self, value: Any) -> bool:
        """Whether a listed clue is written with its value."""
        return self.has_value and value is not None and bool(value or not self.is_optional)

    @property
    def signs(self) -> str:
        arrows = map("".join, self.arrows.values())
        return "".join([*self.marks, *arrows, self.before, self.after])

    def allows(self, value: Any) -> bool:
        if self.type in ("marks", "arrows"):
            return value is True if self.marks else any(value is x for x in self.arrows)
        if (type(value) is tuple) != (self.type == "lists" or self.has_list):
            return False
        if self.is_listed and not value:
            return type(value) is int and (self.is_optional or not self.low)
        if self.has_colours:
            runs = [x if type(x) is tuple and len(x) == 2 else (None, None) for x in value]
            return all(_is_within(n, self.low, self.high) and _is_within(x, 1, 26) for n, x in runs)
        if self.type == "lists" and "cells" in self.on:
            if not value or (self.draw == "compass" and len(value) != 4):
                return False
            value = tuple(x for x in value if x != UNKNOWN or not self.has_unknowns)
        low, high = (1, 26) if self.type == "letters" else (self.low, self.high)
        return all(_is_within(x, low, high) for x in _as_tuple(value))

    def written(self, value: Any) -> str:
        if self.type == "arrows":
            return self.arrows[value][0]
        if self.type == "letters":
            return chr(ord("A") + value - 1)
        if self.type == "lists":
            words = (f"{x[0]}{chr(ord('a') + x[1] - 1)}" if self.has_colours else x for x in value)
            return self.separator.join("?" if x == UNKNOWN else str(x) for x in words) or "0"
        if self.has_list:
            return "/".join(map(str, value))
        return self.marks[0] if self.marks else str(value)


def clue_kind(name: str, entry: Any) -> ClueKind:
    keys = settings.table(
        settings.mapping(entry),
        (),
        ("type", "marks", "numbers", "lists", "penpa", *_KEYS, *_LISTED_KEYS, *_FLAGS_OF),
    )
    forms = [key for key in ("marks", "numbers", "lists", "type") if key in keys]
    if len(forms) != 1:
        raise PuzzleError("a clue has exactly one of the keys marks, numbers, lists and type")
    form: str = forms[0]
    if form == "type":
        form = settings.one_of("type", keys["type"], ("regions", *LISTED, "arrows", "letters"))
    is_listed, has_own_look = form in LISTED, isinstance(keys.get("draw"), list | Mapping)
    if has_own_look and form in ("regions", "lists"):
        raise settings.wrong("draw", keys["draw"], f"one of {', '.join(LOOKS[form])}")
    ornaments = ornaments_in(keys.pop("draw"), is_listed) if has_own_look else ()
    texts = {key: settings.text(key, keys[key]) for key in keys.keys() - _FLAGS}
    on = [
        settings.one_of("on", x, ("cells", "corners", *SIDES))
        for x in texts.get("on", "cells").split()
    ]
    grid = texts.get("grid", name if is_listed else "board").lower()
    is_outside = form == "cells" and set(on) <= set(SIDES)
    if not on or (on != ["cells"] and (is_listed or form == "regions") and not is_outside):
        raise settings.wrong("on", texts["on"], "'cells'")
    if len(on) > 1 if "corners" in on else on != ["cells"] and grid != "board" and not is_listed:
        raise PuzzleError("only the board's cells have margins round them")
    if form == "lists" and not set(on) <= set(SIDES) and (on != ["cells"] or "colours" in keys):
        raise PuzzleError("these lists stand in margins; name those, as in on = 'top left'")
    if "marks" in texts and not re.fullmatch(r"[^\d,;|.]+", texts["marks"].strip()):
        raise settings.wrong("marks", texts["marks"], "marks without digits or any of . , ; |")
    for key in texts.keys() & {"before", "after"}:
        if form != "numbers" or not re.fullmatch(r"[^\w\s,;|.]", texts[key]):
            raise settings.wrong(key, texts[key], "one sign, such as '/', beside numbers")
    idle = {"partial"} if form != "regions" else set()
    idle |= {"also", "needs"} if is_listed or form == "regions" else set()
    idle |= set(_LISTED_KEYS) if not is_listed else {"simple"} if form != "paths" else set()
    idle |= {"penpa"} if form != "marks" else set()
    idle |= {"written"} if form != "numbers" else set()
    idle |= {key for key, its_form in _FLAGS_OF.items() if its_form != form}
    idle |= {"unknown", "hole"} if on != ["cells"] else set()
    for key in sorted(idle & keys.keys()):
        with under_key(key):
            refuse_doubt(f"this key does nothing for {form}; remove it")
    ranged = next((key for key in ("numbers", "lists", "value", "values") if key in texts), "")
    low, high, up_to = _bounds(ranged, texts.get(ranged, "0.."))
    flags = {key: settings.flag(key, keys.get(key, False)) for key in _FLAGS}
    if texts.keys() >= {"value", "values"}:
        raise PuzzleError("give value or values, not both")
    if flags["optional"] and not (ranged == "value" and low):
        raise settings.wrong("optional", True, "a `value` from 1 or more, since none counts as 0")
    if len(texts.get("sign", "")) > 2 or re.search(r"[\s\d]", texts.get("sign", "")):
        raise settings.wrong("sign", texts["sign"], "one sign, or two to stand round a value")
    look = settings.one_of("draw", texts.get("draw", LOOKS[form][0]), LOOKS[form])
    return ClueKind(
        name,
        form,
        OWN if ornaments and form == "marks" else look,
        grid,
        tuple(on),
        tuple(texts.get("marks", "").split()),
        low,
        high,
        texts.get("before", ""),
        texts.get("after", ""),
        texts.get("also"),
        texts.get("needs"),
        flags["partial"],
        up_to,
        ornaments,
        tuple(
            settings.one_of("written", x, WAYS_TO_WRITE) for x in texts.get("written", "").split()
        ),
        has_value=is_listed and bool(ranged),
        has_list=ranged == "values",
        is_optional=flags["optional"],
        may_return=form == "paths" and not flags["simple"],
        sign=texts.get("sign", ""),
        is_hole=flags["hole"],
        has_slants=flags["slants"],
        has_colours=flags["colours"],
        has_unknowns=flags["unknown"],
        symbols=_symbols_in(texts["penpa"]) if "penpa" in texts else (),
    )


def moved(kind: ClueKind, grid: object) -> ClueKind:
    """For a genre that needs the grid of an included clue for its own."""
    if not set(kind.on).isdisjoint(SIDES):
        raise PuzzleError("only the board's cells have margins round them")
    return kind._replace(grid=settings.text("grid", grid).lower())


def _symbols_in(text: str) -> tuple[tuple[str, int], ...]:
    if not re.fullmatch(r"\w+ [0-9](, \w+ [0-9])*", text, re.ASCII):
        raise settings.wrong("penpa", text, "a symbol and its style, such as 'sun_moon 1'")
    return tuple((name, int(style)) for name, style in map(str.split, text.split(",")))


def _is_within(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return value if type(value) is tuple else (value,)


def _bounds(key: str, text: str) -> tuple[int, int, str]:
    pattern = r"\s*([0-9]{1,18})\s*\.\.\s*(?:([0-9]{0,18})|(beside|around))\s*"
    if not (ends := re.fullmatch(pattern, text)):
        raise settings.wrong(key, text, "a range such as '0..4', or '1..' with no end")
    return int(ends[1]), int(ends[2] or settings.LARGEST), ends[3] or ""
