"""Tools for the clues that stand in a cell, on a corner or in a margin."""

import re
from collections.abc import Iterable, Iterator
from string import ascii_uppercase, digits
from typing import Any

from satpuzzle.board.board import is_line
from satpuzzle.errors import PuzzleError
from satpuzzle.language.clue_kinds import MOST_PENCILLED, PENCIL, ClueKind
from satpuzzle.language.legend import Legend
from satpuzzle.pictures.scene import FILLS_OF_LOOKS
from satpuzzle.studio.editors.base import Tool
from satpuzzle.studio.editors.sketch import Sketch, icon_of
from satpuzzle.studio.places import Json, Place

KEYPAD = [*digits[1:], "0"]


class ClueTool(Tool):
    """For one kind of clue."""

    def __init__(self, sketch: Sketch, kind: ClueKind) -> None:
        self.sketch, self.kind = sketch, kind.on_lattice(sketch.ground.lattice)
        self.values, self.label = sketch.clues[kind.name], kind.noun.capitalize()


class TokenTool(ClueTool):
    sample: Any = True

    def __init__(self, sketch: Sketch, kind: ClueKind) -> None:
        super().__init__(sketch, kind)
        self.sets = kind.on
        self._others = [x for x in sketch.genre.clues.values() if x.is_token and x != kind]

    def icon(self) -> Json:
        return icon_of(self.sketch.genre, (1, 1), {self.kind.name: {(0, 0): self.sample}})

    def put(self, place: Place, value: Any) -> None:
        for other in self._others:
            if _excludes(self.kind, other):
                self._remove(other, place)
        self.values[place], self.sketch.painted = value, set()

    def erase(self, place: Place) -> bool:
        """A mark that it implied goes too, unless that is a wall, which means something alone."""
        if place not in self.values:
            return False
        self._remove(self.kind, place)
        self.sketch.painted = set()
        mark = self.sketch.genre.clues.get(self.kind.also or "")
        if mark and mark.draw not in FILLS_OF_LOOKS and not self._resting_on(mark, place):
            self._remove(mark, place)
        return True

    def contents(self) -> Iterator[tuple[Place, str]]:
        kind = self.kind
        for place, value in self.values.items():
            words = "" if kind.marks else getattr(value, "name", None) or kind.written(value)
            yield place, f"{kind.noun} {words}".strip()

    def _resting_on(self, kind: ClueKind, place: Place) -> list[ClueKind]:
        kinds = self.sketch.genre.clues.values()
        here = (x for x in kinds if x.is_token and place in self.sketch.clues[x.name])
        return [x for x in here if kind.name in (x.also, x.needs)]

    def _remove(self, kind: ClueKind, place: Place) -> None:
        if self.sketch.clues[kind.name].pop(place, None) is not None:
            for other in self._resting_on(kind, place):
                self._remove(other, place)


class Marks(TokenTool):
    def __init__(self, sketch: Sketch, kind: ClueKind) -> None:
        super().__init__(sketch, kind)
        self.hint = f"Click or drag to put it down or take it away. Or type {kind.marks[0]!r}."

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        (first, *rest) = places = strokes[0]
        if not rest and (resting := self._resting_on(self.kind, first)):
            for other in resting:  # which leaves the bare mark
                self._remove(other, first)
        elif first in self.values:
            for place in places:
                self.erase(place)
        else:
            for place in places:
                self.put(place, True)

    def type(self, place: Place, typed: str) -> bool:
        if is_taken := typed[-1].lower() in map(str.lower, self.kind.marks):
            self.stroke([[place]], True)
        return is_taken

    def put(self, place: Place, value: Any) -> None:
        super().put(place, value)
        for name, kind in self.sketch.genre.clues.items():
            labels = self.sketch.clues[name]
            if self.kind.is_hole and kind.type == "regions" and place in labels:
                self.sketch.split(labels, [labels.pop(place)])


class Picked(TokenTool):
    """A second click on a place goes through the values."""

    gesture = "pick"

    def cycle(self) -> Iterable[Any]:
        return ()

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        place, *rest = strokes[0]
        if is_again and not rest and self.cycle():
            values = iter(self.cycle())
            if place in self.values:
                next((x for x in values if x == self.values[place]), None)
            if (value := next(values, None)) is None:
                self.erase(place)
            else:
                self.put(place, value)


class Numbers(Picked):
    keys = KEYPAD
    hint = "Choose a place and type a number. A second click counts up."

    def __init__(self, sketch: Sketch, kind: ClueKind) -> None:
        super().__init__(sketch, kind)
        if PENCIL in kind.written_as and (side := max(sketch.ground.size)) <= MOST_PENCILLED:
            self.kind = self.kind._replace(high=min(side, kind.high))
        self.keys = [key for key in KEYPAD if int(key) <= self.kind.high]
        self.sample = min(max(kind.low, 3), self.kind.high)
        if kind.needs and sketch.genre.clues[kind.needs].type == "arrows":
            self.hint = "Drag from a cell the way that its arrow points, and type its number."
        if kind.before:
            self.hint = f"Choose a place and type a number, or both as in 12{kind.before}7."

    def cycle(self) -> Iterable[int]:
        return range(self.kind.low, min(self.kind.high, 999) + 1)

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        """A number that needs an arrow gets it by a drag."""
        needed = self.sketch.genre.clues.get(self.kind.needs or "")
        if needed and needed.type == "arrows" and strokes[0][1:]:
            Arrows(self.sketch, needed).stroke(strokes, is_again)
        else:
            super().stroke(strokes, is_again)

    def type(self, place: Place, typed: str) -> bool:
        if typed[-1] == (self.kind.before or self.kind.after):
            return True
        if not typed[-1].isdecimal() or (self.kind.before and self.kind.before in typed):
            return False
        kind = self.kind
        is_given = (kind.on, kind.draw, kind.also) == (("cells",), "text", None)
        highest = self.sketch.highest_answer() if is_given and typed[1:] else None
        self.put(place, number_typed(typed, kind, highest))
        return True


class Letters(Picked):
    keys, sample = list(ascii_uppercase), 1
    hint = "Choose a place and type a letter. A second click goes on to the next."

    def cycle(self) -> Iterable[int]:
        return range(1, len(ascii_uppercase) + 1)

    def type(self, place: Place, typed: str) -> bool:
        if is_taken := typed[-1].upper() in self.keys:
            self.put(place, self.keys.index(typed[-1].upper()) + 1)
        return is_taken


class Arrows(Picked):
    hint = "Drag from a cell the way that it should point, or type ^ v < >."

    def __init__(self, sketch: Sketch, kind: ClueKind) -> None:
        super().__init__(sketch, kind)
        self.keys = [spellings[0] for spellings in kind.arrows.values()]
        self.sample = list(kind.arrows)[3]

    def cycle(self) -> Iterable[Any]:
        return self.kind.arrows

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        start, end = strokes[0][0], strokes[0][-1]
        signs = tuple((b > a) - (b < a) for a, b in zip(start, end))
        if way := next((x for x in self.kind.arrows if x.value == signs), None):
            self.put(start, way)
        else:
            super().stroke(strokes, is_again)

    def type(self, place: Place, typed: str) -> bool:
        ways = [way for way, keys in self.kind.arrows.items() if typed[-1].lower() in list(keys)]
        for way in ways:
            self.put(place, way)
        return bool(ways)


class Lists(Picked):
    takes_lists = True

    def __init__(self, sketch: Sketch, kind: ClueKind) -> None:
        super().__init__(sketch, kind)
        self.keys = [*KEYPAD, *"?" * kind.has_unknowns, *"rgbyk" * kind.has_colours, " "]
        example = "2r 1b" if kind.has_colours else "1 ? 2 0" if kind.draw == "compass" else "1 3"
        self.hint = f"Choose a place and type numbers with spaces between them, as in {example}."
        self.sample = self._read(example)

    def type(self, place: Place, typed: str) -> bool:
        others = "[?]" if self.kind.has_unknowns else "[a-z]" if self.kind.has_colours else "0"
        if not re.fullmatch(f"[0-9 ,/]|{others}", typed[-1].lower()):
            return False
        is_unfinished = self.kind.has_colours and typed[-1].isdecimal()
        if re.search("[^ ,/]", typed) and not is_unfinished:
            self.put(place, self._read(typed))
        return True

    def _read(self, typed: str) -> Any:
        words = re.findall("[0-9]+[a-z]?|[?]", typed.lower())
        words += ["?"] * (4 - len(words)) * (self.kind.draw == "compass")
        kind = self.kind._replace(needs=None, has_unknowns=True)
        return Legend([kind], (), "here").read(kind.separator.join(words)).get(kind.name, ())


class Known(Tool):
    """What an opened board shows of its answer can be rubbed out."""

    label, hint = "Known", "Click or drag to take away what the board shows of its answer."

    def __init__(self, sketch: Sketch) -> None:
        self._known = sketch.known

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        for place in strokes[0]:
            self.erase(place)

    def erase(self, place: Place) -> bool:
        here = [at for at in self._known if any(_is_near(place, x) for x in _ends(at))]
        here = [place] if place in self._known else list(filter(is_line, here))
        for at in here:
            del self._known[at]
        return bool(here)

    def contents(self) -> Iterator[tuple[Place, str]]:
        for place, values in self._known.items():
            yield _ends(place)[0], "known line" if is_line(place) else f"known {list(values)}"


def number_typed(typed: str, kind: ClueKind, highest: int | None = None) -> int:
    """A digit that would make the number too large starts another."""
    number, highest = 0, min(highest or kind.high, kind.high)
    for digit in map(int, re.findall(r"\d+$", typed)[0]):
        number = digit if 10 * number + digit > highest else 10 * number + digit
    if not kind.low <= number <= kind.high:
        raise PuzzleError(f"the {kind.noun} must be {kind.range}")
    return number


def _ends(place: Place) -> list[Place]:
    return list(place) if is_line(place) else [place]


def _is_near(cell: Place, end: Place) -> bool:
    """The end of a known line may be a corner, which is named by the cell to its lower right."""
    return all(0 <= b - a <= 1 for a, b in zip(cell, end))


def _excludes(new: ClueKind, other: ClueKind) -> bool:
    """Marks replace each other, unless they point different ways or one implies the other."""
    if new.also == other.name or other.also == new.name:
        return False
    if new.is_hole or other.is_hole:
        return True
    are_pointing = all(any(any(x.way) for x in kind.ornaments) for kind in (new, other))
    return new.type == other.type == "marks" and new.grid == other.grid and not are_pointing
