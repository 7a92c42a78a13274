"""What the page needs in order to edit a board of any family."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from satpuzzle.errors import PuzzleError
from satpuzzle.families.base import CREDITS, Puzzle
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Size
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.limits import STUDIO_CELLS
from satpuzzle.studio.places import Json, Place, Places
from satpuzzle.words import counted

REMARKS = *CREDITS, "drawings", "notes"
"""What a document keeps of a puzzle's `Remarks`. The notes say how its text was read."""


class Field(NamedTuple):
    """A setting beside the board. It is a tick box if its value is a truth."""

    name: str
    label: str
    value: str | bool
    choices: Sequence[str] = ()
    placeholder: str = ""


class Extra(NamedTuple):
    """Something that a board can take in, such as a constraint or a piece."""

    name: str
    label: str
    is_on: bool
    about: str = ""
    icon: Json | None = None
    aliases: str = ""


class Tool:
    """One way to change a board. Each method is given places of its own `sets`."""

    label: str
    hint: str
    sets: tuple[str, ...] = ("cells",)
    gesture: Literal["pick", "paint", "trace"] = "paint"
    """What a drag gives: its two ends, all the places that it met, or its path."""
    strokes = 1
    """The drags that make one clue."""
    keys: Sequence[str] = ()
    """Those of its keypad."""
    takes_lists = False
    layer = 0
    """The eraser takes only the lowest layer that a place has."""
    typist: "Tool | None" = None
    """Another tool, which gets the keys that are typed while this one is chosen."""

    def icon(self) -> Json | None:
        return None

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        """A click is a stroke of one place. It `is_again` if the cursor was there already."""

    def type(self, place: Place, typed: str) -> bool:
        """Whether it takes the last of the keys that have been typed here in a row."""
        return False

    def erase(self, place: Place) -> bool:
        """Whether it had anything there."""
        return False

    def contents(self) -> Iterable[tuple[Place, str]]:
        """What it has on the board, in words, for a screen reader."""
        return ()


class Eraser(Tool):
    label, hint = "Eraser", "Click or drag over what should go."

    def __init__(self, tools: Iterable[Tool], places: Places) -> None:
        self._tools, self._places = list(tools), places
        self.sets = tuple(dict.fromkeys(["cells", *(x for tool in self._tools for x in tool.sets)]))

    def stroke(self, strokes: list[list[Place]], is_again: bool) -> None:
        for place in strokes[0]:
            self.erase(place)

    def erase(self, place: Place) -> bool:
        tools = [tool for tool in self._tools if place in self._places.within(tool.sets)]
        layers = sorted({tool.layer for tool in tools})
        return any(sum(x.erase(place) for x in tools if x.layer == layer) for layer in layers)


class Editor(ABC):
    """It opens a document, is changed, and gives a document again. The board may be half made."""

    name: str
    is_square = False
    extras_name = ""

    def __init__(self, document: Json) -> None:
        self.remarks: dict[str, str] = dict(document.get("remarks", {}))
        self.notice = ""
        """What the last edit did that may not be plain to see."""

    @property
    @abstractmethod
    def places(self) -> Places: ...

    @abstractmethod
    def own_tools(self) -> dict[str, Tool]: ...

    @abstractmethod
    def fields(self) -> list[Field]: ...

    @abstractmethod
    def picture(self) -> Picture: ...

    @abstractmethod
    def state(self) -> Json:
        """Its part of the document."""

    @abstractmethod
    def bare_puzzle(self) -> Puzzle:
        """Raises PuzzleError with what the board still lacks."""

    @abstractmethod
    def take(self, puzzle: Any) -> None:
        """Takes over the clues of a puzzle that differs in nothing else."""

    @abstractmethod
    def set(self, name: str, value: Any) -> None: ...

    @abstractmethod
    def clear(self) -> None: ...

    @abstractmethod
    def change_size(self, size: Size) -> None: ...

    @abstractmethod
    def kit_key(self) -> Hashable:
        """While this stays the same, so do the places, the tools, the extras and the rules."""

    @abstractmethod
    def about(self) -> list[str]:
        """The rules in prose."""

    def rules(self) -> Json | None:
        """If they can be edited: their `text`, and the texts of those that they include."""
        return None

    def set_rules(self, text: str | None) -> None:
        raise PuzzleError("only a genre has rules that can be edited")

    def extras(self) -> list[Extra]:
        return []

    def toggle(self, name: str, is_on: bool) -> None:
        raise PuzzleError("this puzzle takes nothing of the kind")

    def painted(self) -> list[Place]:
        """The cells that the setter has shaded as the answer."""
        return []

    def loose_ends(self) -> list[Place]:
        """The cells that lie in no region yet, and the borders that close none."""
        return []

    @cached_property
    def tools(self) -> dict[str, Tool]:
        own = self.own_tools()
        return own | {"(eraser)": Eraser(own.values(), self.places)}

    @property
    def can_resize(self) -> bool:
        return self.places.lattice == SQUARE

    def resize(self, size: Size) -> None:
        if not self.can_resize or min(size) < 1:
            raise PuzzleError("the board cannot have that size")
        require_room(size)
        self.change_size(size)

    def puzzle(self) -> Puzzle:
        remarks = {key: text for key, text in self.remarks.items() if key != "notes"}
        return self.bare_puzzle().remarked(**remarks)

    def remark(self, name: str, text: str) -> None:
        """Half of a surrogate pair, which JSON allows, could not be saved."""
        self.remarks[name] = text.strip().encode(errors="replace").decode()

    def note_loss(self, number: int, noun: str, how: str = "cut off") -> None:
        if number:
            lost = counted(number, f"{noun} was", f"{noun}s were")
            self.notice = f"{self.notice} {lost} {how}.".strip()

    def document(self) -> Json:
        return {**self.state(), "remarks": {key: x for key, x in self.remarks.items() if x}}


def require_room(size: Size) -> None:
    STUDIO_CELLS.enforce(size[0] * size[1], "for the studio, this is a board of")
