"""What a genre file declares beside its clues: expressions, answers and rules."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.families import settings
from satpuzzle.language.syntax import Compiled
from satpuzzle.pictures.ornaments import Ornament
from satpuzzle.toml_text import Origin

ANSWER_LOOKS = ("circle", "disc", "shade", "star", "tent", "line", "blob")


@dataclass(frozen=True)
class Expression:
    """Two are equal if they say the same, wherever they stand."""

    compiled: Compiled
    origin: Origin = field(compare=False)
    key: tuple[str, ...] = field(compare=False)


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
    signs: tuple[str, ...] = ()
    """What plain text shows in place of 0, 1 and so on. A "." shows nothing."""
    looks: tuple[str, ...] = ()
    """How a picture shows those."""
    has_own_marks: bool = False
    """If so, a clue that is written with one of them is a yes too."""

    def sign(self, value: int) -> str:
        return self.signs[value] if value < len(self.signs) else str(value)


class Rule(NamedTuple):
    loop: Expression | None
    holds: Expression
    say: list[str | Expression]
    ornaments: tuple[Ornament, ...] = ()
    """Drawn on the cells that its first variable takes."""
    binds_drafts: bool = True
    """False if it needs the clues that follow from the answer, as "all dots are given" does."""


class Technique(NamedTuple):
    """A pattern that players know. Its rule follows from the genre's own."""

    name: str
    grade: str
    about: str
    rule: Rule


def answer_kind(name: str, entry: Any, compiled: Callable[[str, str], Expression]) -> AnswerKind:
    """`compiled` takes the key and the text of an expression."""
    known = "on", "numbers", "parts", "show", "draw", "marks", "signs"
    keys = settings.table(settings.mapping(entry), (), known)
    texts = {key: settings.text(key, keys[key]) for key in keys.keys() - {"parts"}}
    is_partition = settings.flag("parts", keys.get("parts", False))
    if texts.keys() - {"show"} if is_partition else "show" in texts:
        raise PuzzleError("parts = true goes with `show` and with no other key")
    on = compiled("on", texts.get("on", "links" if is_partition else "cells"))
    bounds = None
    if "numbers" in texts:
        if len(ends := texts["numbers"].split("..")) != 2:
            raise settings.wrong("numbers", texts["numbers"], "a range such as '1..width'")
        bounds = compiled("numbers", ends[0]), compiled("numbers", ends[1])
    if "signs" in texts:
        signs, looks = _signs_in(texts)
        return AnswerKind(name, on, bounds, "disc", ("*",), False, None, True, signs, looks)
    has_look = "marks" in texts or texts.get("draw", "line") != "line"
    if bounds and has_look:
        refuse_doubt(
            "numbers are shown as they are, or by `signs`; `marks` and `draw` are for a yes or no"
        )
    draw = texts.get("draw", "disc")
    draw = draw if len(draw) == 1 else settings.one_of("draw", draw, ANSWER_LOOKS)
    usual = draw if len(draw) == 1 and draw.isascii() else "* o"
    marks = texts.get("marks", {"shade": "# x *", "tent": "A *"}.get(draw, usual))
    if not re.fullmatch(r"([^\s\d,;|.+=-] *)+", marks):
        raise settings.wrong("marks", marks, "single signs, and no digit or any of . , ; | + - =")
    show = None
    if "show" in texts:
        show = compiled("show", texts["show"])
    signs = tuple(marks.replace(" ", ""))
    kind = AnswerKind(name, on, bounds, draw, signs, is_partition, show, has_look)
    return kind._replace(has_own_marks="marks" in texts)


def _signs_in(texts: dict[str, str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    if "numbers" not in texts or "marks" in texts:
        raise PuzzleError("`signs` go with `numbers`, and `marks` with a yes or no")
    signs = texts["signs"].split()
    if not re.fullmatch(r"\.?[^\d,;|.+=/-]*", "".join(signs)) or len(set("".join(signs))) != len(
        signs
    ):
        wanted = "different single signs, with no digit or any of , ; | + - = /"
        raise settings.wrong("signs", texts["signs"], f"{wanted}, and '.' only for 0")
    looks = texts.get("draw", texts["signs"]).split()
    if len(looks := looks * (len(signs) if len(looks) == 1 else 1)) != len(signs):
        raise settings.wrong("draw", texts["draw"], "one look, or one for each of the signs")
    known = *ANSWER_LOOKS, "colour"
    return tuple(signs), tuple(
        x if len(x) == 1 else settings.one_of("draw", x, known) for x in looks
    )
