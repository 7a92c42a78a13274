"""What a picture of a grid puzzle shows, and where."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from itertools import cycle, pairwise
from typing import Any, NamedTuple

from satpuzzle.families.grid.clue_kinds import ARROWS
from satpuzzle.families.grid.grounding import Grounding
from satpuzzle.families.grid.holds import Judge
from satpuzzle.families.grid.language.terms import Term
from satpuzzle.families.marks import FILLS, INK, SHADE, Colour
from satpuzzle.geometry.cells import Cell, Size
from satpuzzle.geometry.lattice import Lattice, Link, Point, link

DARK: Colour = (58, 58, 58)
WASH: Colour = (150, 175, 220)
"""Shading among borders, which would be lost on dark cells."""
PEN: Colour = (0, 80, 200)
"""What the solver has found is in this colour."""

FILLS_OF_LOOKS = {"black": DARK, "shade": DARK, "grey": SHADE}


class Symbol(NamedTuple):
    """A look that a genre names, or "before" or "after" for a number in half of a cell."""

    look: str
    text: str


@dataclass
class Scene:
    size: Size
    margins: list[str]
    lattice: Lattice
    cells: list[Cell]
    tokens: dict[Cell, str] = field(default_factory=dict)
    """The clues of each cell or place in a margin, as a setter types them."""
    clues: dict[Cell, list[Symbol]] = field(default_factory=dict)
    tints: dict[Cell, Colour] = field(default_factory=dict)
    borders: set[Link] = field(default_factory=set)
    """Each as the two cells that it parts."""
    cages: list[Set[Cell]] = field(default_factory=list)
    paths: list[tuple[str, tuple[Cell, ...]]] = field(default_factory=list)
    asks_for: set[str] = field(default_factory=set)
    """Where the answer is drawn: "a cell", "a corner", "a link", "an edge", or "parts"."""
    found: dict[Point, list[Symbol]] = field(default_factory=dict)
    """The text of each is its mark in plain text."""
    lines: dict[Link, int] = field(default_factory=dict)
    cuts: set[Link] = field(default_factory=set)
    """The borders of a partition."""
    marked: set[Any] = field(default_factory=set)
    cleared: set[Any] = field(default_factory=set)
    """On a board that is partly solved: the places that are known to stay empty."""
    fresh: set[Any] = field(default_factory=set)
    """The places of the latest step."""
    is_black: bool = False
    """For print."""

    @property
    def pen(self) -> Colour:
        return INK if self.is_black else PEN

    def fill(self, cell: Cell) -> Colour | None:
        symbols = (*self.found.get(cell, ()), *self.clues.get(cell, ()))
        fills = (FILLS_OF_LOOKS[look] for look, _ in symbols if look in FILLS_OF_LOOKS)
        fill = next(fills, self.tints.get(cell))
        is_washed = fill == DARK and self.borders and cell in self.found
        return (SHADE if self.is_black else WASH) if is_washed else fill

    def outline(self, cells: Set[Cell]) -> set[Link]:
        """Each side of the cells that is not between two of them, as the cells that it parts."""
        return {link(a, b) for a in cells for b in self.lattice.beside(a) if b not in cells}


def scene_of(grounding: Grounding, known: Mapping[Term, int]) -> Scene:
    board = grounding.board
    scene = Scene(board.size, grounding.genre.margins, board.lattice, board.cells)
    for key, tokens in board.tokens.items():
        for place, token in tokens.items() if not grounding.genre.regions_in(key) else ():
            scene.tokens[place] = "/".join(filter(None, [scene.tokens.get(place), token]))
    _add_clues(scene, grounding)
    _add_groups(scene, grounding)
    _add_answers(scene, grounding, known)
    return scene


def _add_clues(scene: Scene, grounding: Grounding) -> None:
    kinds, clues = grounding.genre.clues.values(), grounding.board.clues
    implied = {(kind.also, place) for kind in kinds if kind.also for place in clues[kind.name]}
    for kind in kinds:
        look = "before" if kind.before else "after" if kind.after else kind.draw
        for place, value in clues[kind.name].items():
            text = ARROWS[value][1] if kind.type == "arrows" else kind.written(value)
            if kind.type == "marks" and (
                look not in ("text", "corner") or (kind.name, place) in implied
            ):
                text = ""
            symbols = scene.clues.setdefault(place, [])
            if look == "corner" and symbols and symbols[-1].look == look:  # as in KenKen's 12+
                text = symbols.pop().text + text
            symbols.append(Symbol(look, text))
        if "corners" in kind.on:
            scene.asks_for.add("a corner")


def _add_groups(scene: Scene, grounding: Grounding) -> None:
    for kind in grounding.genre.clues.values():
        if kind.type == "paths":
            paths = grounding.board.groups[kind.name]
            if kind.draw == "border":
                scene.borders |= {link(*pair) for path in paths for pair in pairwise(path)}
            else:
                scene.paths += [(kind.draw, path) for path in paths]
        elif kind.type == "regions":
            regions = [region.members for region in grounding.regions[kind.name].regions]
            if kind.draw == "cages":
                scene.cages += regions
            else:
                scene.borders.update(*map(scene.outline, regions))
            for region, tint in zip(regions, cycle(FILLS)) if kind.draw == "colours" else ():
                scene.tints |= dict.fromkeys(region, tint)


def _add_answers(scene: Scene, grounding: Grounding, known: Mapping[Term, int]) -> None:
    for name, answer in grounding.answers.items():
        kind = grounding.genre.answers[name]
        scene.asks_for.add("parts" if kind.is_partition else answer.kind or "a cell")
        values = [(place, known[unknown]) for place, unknown in answer.items() if unknown in known]
        if kind.is_partition:
            scene.cuts |= {place for place, is_joined in values if not is_joined}
        elif answer.kind in ("a link", "an edge"):
            scene.lines |= {place: value for place, value in values if value}
        elif answer.is_truth:
            _add_found(scene, [(at, Symbol(kind.draw, kind.marks[0])) for at, yes in values if yes])
        else:
            _add_found(scene, [(at, Symbol("text", str(value))) for at, value in values])
    judge = Judge(known)
    shown = [(cell, judge.value(number)) for cell, number in grounding.shown.items() if known]
    _add_found(scene, [(cell, Symbol("text", str(n))) for cell, n in shown if n is not None])


def _add_found(scene: Scene, symbols: Iterable[tuple[Point, Symbol]]) -> None:
    """A number that only repeats the clue there is left to the clue."""
    for place, symbol in symbols:
        if symbol not in scene.clues.get(place, ()):
            scene.found.setdefault(place, []).append(symbol)
