"""The editor for a board of any genre. Its tools come from the genre's `[clues]`."""

import re
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from satpuzzle import catalogue
from satpuzzle.board.as_json import edited, from_json
from satpuzzle.board.board import Board
from satpuzzle.board.problems import problems_of
from satpuzzle.errors import PuzzleError
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import Size, in_short
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.clue_kinds import ClueKind
from satpuzzle.language.genre import Genre, genre_for
from satpuzzle.language.notation import setting_text
from satpuzzle.language.words import Words
from satpuzzle.studio.editors import listed as lists
from satpuzzle.studio.editors import rules, tokens
from satpuzzle.studio.editors.base import Editor, Extra, Field, Tool
from satpuzzle.studio.editors.painting import Painting
from satpuzzle.studio.editors.regions import Borders, Regions
from satpuzzle.studio.editors.sketch import Sketch, picture_of
from satpuzzle.studio.places import Json, Place, Places, is_side, places_of
from satpuzzle.words import counted

TOOLS: dict[str, type[tokens.ClueTool]] = {
    "numbers": tokens.Numbers,
    "lists": tokens.Lists,
    "letters": tokens.Letters,
    "marks": tokens.Marks,
    "arrows": tokens.Arrows,
    "regions": Regions,
    "paths": lists.Paths,
    "groups": lists.Groups,
    "pairs": lists.Spots,
    "cells": lists.Spots,
    "spots": lists.Spots,
    "diagonals": lists.Diagonals,
    "matches": lists.Matches,
}
"""By the type of a clue."""


class GenreEditor(Editor):
    """While the text of its rules has a `mistake`, it draws by the last rules that had none."""

    extras_name = "Constraints"

    def __init__(self, document: Json) -> None:
        super().__init__(document)
        genre = rules.stored_genre(document["rule"])
        loose = {
            name: [(tuple(a), tuple(b)) for a, b in sides]
            for name, sides in document.get("loose", {}).items()
        }
        self.sketch = Sketch(genre, from_json(genre, document["board"]), loose)
        self.sketch.painted = set(map(tuple, document.get("painted", ())))
        self.text: str | None = document.get("text")
        self.built_in: str | None = document.get("built_in")
        """The genre that the text began as."""
        self.mistake: PuzzleError | None = None
        self._follow_text()

    @staticmethod
    def state_of(puzzle: Grid) -> Json:
        board = puzzle.to_json()
        return {"kind": board.pop("kind"), "rule": board.pop("rule"), "board": board}

    def state(self) -> Json:
        loose = {name: [list(map(list, x)) for x in sorted(own)] for name, own in self._loose()}
        more: Json = {"text": self.text, "built_in": self.built_in, "loose": loose or None}
        more["painted"] = list(map(list, self.painted())) or None
        state = self.state_of(Grid.of(self.genre, self.sketch.board()))
        return state | {key: value for key, value in more.items() if value is not None}

    @property
    def genre(self) -> Genre:
        return self.sketch.genre

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.genre.name

    @property
    def is_square(self) -> bool:  # type: ignore[override]
        return self.genre.is_square and not self.genre.may_be_oblong

    @property
    def places(self) -> Places:
        ground = self.sketch.ground
        return places_of(ground.size, ground.cells, ground.lattice)

    def own_tools(self) -> dict[str, Tool]:
        sketch, kinds = self.sketch, sorted(self.genre.clues.values(), key=self._rank)
        borders = [x for x in kinds if x.type == "paths" and x.draw == "border" and not x.has_value]
        tools: dict[str, Tool] = (
            {"(picture)": Painting(sketch)} if Painting.suits(self.genre) else {}
        )
        for kind in [x for x in kinds if x not in borders]:
            tool = tools[kind.name] = TOOLS[kind.type](sketch, kind)
            if isinstance(tool, Regions) and not kind.is_partial:
                inner = borders.pop() if borders and kind.draw == "borders" else None
                tools[f"{kind.name} (borders)"] = Borders(sketch, tool, inner)
        tools |= {kind.name: Borders(sketch, None, kind) for kind in borders}
        small = next((x for x in kinds if (x.type, x.draw) == ("numbers", "corner")), None)
        for kind in (x for x in kinds if small and (x.type, x.draw) == ("regions", "cages")):
            tools[kind.name].typist = small and tools[small.name]
        return tools | ({"(known)": tokens.Known(sketch)} if sketch.known else {})

    def _rank(self, kind: ClueKind) -> int:
        """What a board cannot do without comes first, and what it seldom needs last."""
        if kind.type == "regions":
            return 4 if kind.name in self.genre.defaults else 0
        return 1 if kind.type in ("numbers", "lists", "letters") else 3 if kind.is_hole else 2

    def fields(self) -> list[Field]:
        fields = []
        for name, usual in self.genre.settings.items():
            value, is_off = self.sketch.ground.settings[name], not usual
            text = "" if is_off and value == usual else setting_text(value)
            hint = "usual" if usual == 0 else "not set" if is_off else setting_text(usual)
            fields.append(Field(name, name.replace("_", " ").capitalize(), text, (), hint))
        return fields

    def picture(self) -> Picture:
        return picture_of(self.genre, self.sketch.board())

    def painted(self) -> list[Place]:
        return sorted(self.sketch.painted)

    def loose_ends(self) -> list[Place]:
        cells, ends = self.sketch.open_cells(), list[Place]()
        for name, kind in self.genre.clues.items():
            labels = self.sketch.clues[name]
            if kind.type == "regions" and not kind.is_partial:
                is_needed = labels or name not in self.genre.defaults
                ends += sorted(cells.difference(labels)) if is_needed else ()
        return [*ends, *(side for _, sides in self._loose() for side in sorted(sides))]

    def bare_puzzle(self) -> Grid:
        if self.mistake:
            raise self.mistake
        if ends := self.loose_ends():
            raise PuzzleError(self._lack_at(ends))
        puzzle = Grid.of(self.genre, board := self.sketch.board())
        for problem in problems_of(self.genre, board):
            raise PuzzleError(problem)
        puzzle.grounding.check()  # whose error, unlike a problem, has its line in the rules
        return puzzle

    def _lack_at(self, ends: list[Place]) -> str:
        if is_side(ends[0]):
            return f"the border at {'-'.join(map(in_short, ends[0]))} does not close a region yet"
        kinds = (x for x in self.genre.clues.values() if x.type == "regions" and not x.is_partial)
        noun = min(kinds, key=lambda x: (ends[0] in self.sketch.clues[x.name], self._rank(x))).noun
        cells = sum(not is_side(place) for place in set(ends))
        first = f", such as {in_short(ends[0])}" if cells > 1 else f": {in_short(ends[0])}"
        return f"{counted(cells, 'cell lies', 'cells lie')} in no {noun} yet{first}"

    def take(self, puzzle: Grid) -> None:
        self._restart(self.genre, puzzle.board)

    def set(self, name: str, value: Any) -> None:
        if name not in self.genre.settings:
            raise PuzzleError("these rules have no such setting")
        self._restart(self.genre, edited(self.genre, self.sketch.board(), {name: value or None}))
        self._follow_text()

    def clear(self) -> None:
        board = self.sketch.ground.changed(self.genre, {x: {} for x in self.genre.clues})
        self.sketch.loose.clear()
        self._restart(self.genre, board.knowing({}))

    def change_size(self, size: Size) -> None:
        before = self.sketch.count()
        self._restart(self.genre, self.sketch.resized(size))
        self.note_loss(before - self.sketch.count(), "clue")

    def kit_key(self) -> Hashable:
        ground = self.sketch.ground
        return str(self.genre.reference), self.text, ground.size, ground.cells, bool(ground.known)

    def about(self) -> list[str]:
        return self.genre.abouts

    def rules(self) -> Json:
        base, own = rules.base_of(self.genre), self.built_in or self.genre.reference
        names = [x for x in sorted(self.genre.built_ins) if base.takes_constraints or x != own]
        return {
            "text": rules.text_of(base) if self.text is None else self.text,
            "canRestore": self.built_in is not None,
            "words": [word for word in dir(Words) if not word.startswith("_")],
            "included": [[genre_for(x).name, catalogue.text_of(x)] for x in names],
        }

    def set_rules(self, text: str | None) -> None:
        """None brings back the built-in genre that they began as."""
        if self.text is None and isinstance(name := rules.base_of(self.genre).reference, str):
            self.built_in = name
        if self.built_in and text in (None, rules.text_of(genre_for(self.built_in))):
            try:
                self._change_rules(genre_for(self.built_in), self.genre.constraints)
                self.text = self.built_in = self.mistake = None
                return
            except PuzzleError:
                text = rules.text_of(genre_for(self.built_in))
        self.text = self.text if text is None else text
        self._follow_text()

    def extras(self) -> list[Extra]:
        base, extras = rules.base_of(self.genre), []
        for name in catalogue.constraints() if base.takes_constraints else ():
            if name not in base.built_ins:
                own, is_on = genre_for(name), name in self.genre.built_ins
                kinds = (x for x in own.clues.values() if x.grid == catalogue.key_of(name))
                sketch = Sketch(own, Board.empty(own, (1, 1)), {})
                icon = next((TOOLS[x.type](sketch, x).icon() for x in kinds), None)
                label, key = own.name[0].upper() + own.name[1:], catalogue.key_of(name)
                vague = (
                    x
                    for x, keys in catalogue.SEVERAL_CONSTRAINTS.items()
                    if key in re.findall(r"\w+", keys)
                )
                aliases = " ".join([*catalogue.spellings_of(name), *vague])
                extras.append(Extra(name, label, is_on, own.about, icon, aliases))
        return extras

    def toggle(self, name: str, is_on: bool) -> None:
        """A constraint takes its clues with it, but leaves those that it only brought along."""
        if name not in catalogue.constraints():
            raise PuzzleError("there is no such constraint")
        if self.mistake:
            raise PuzzleError("mend the mistake in the rules first")
        names, before = {*self.genre.constraints}, self.sketch.count()
        if is_on:
            names.add(name)
        elif name in self.genre.built_ins:
            names.discard(name)
            for other in (genre_for(x) for x in names if name in genre_for(x).built_ins):
                raise PuzzleError(f"{other.name} needs this; take that away first")
            for kind in genre_for(name).clues.values():
                if kind.grid == catalogue.key_of(name):
                    self.sketch.clues[kind.name].clear()
                elif kind.is_listed and self.sketch.clues[kind.name]:
                    names.add(catalogue.named(kind.grid))
        self._change_rules(rules.base_of(self.genre), sorted(names))
        self.note_loss(before - self.sketch.count(), "clue", "taken away too")

    def _follow_text(self) -> None:
        self.mistake = None
        if self.text is not None:
            try:
                self._change_rules(rules.typed_genre(self.text), self.genre.constraints)
            except PuzzleError as error:
                self.mistake, error.source = error, error.source or rules.SOURCE

    def _change_rules(self, base: Genre, constraints: Any) -> None:
        genre = rules.constrained(base, constraints)
        self._restart(genre, rules.under(genre, self.genre, self.sketch.board()))

    def _restart(self, genre: Genre, board: Board) -> None:
        old, self.sketch = self.sketch, Sketch(genre, board, self.sketch.loose)
        self.sketch.painted = (
            old.painted if (board.size, board.clues) == (old.ground.size, old.clues) else set()
        )
        with suppress(AttributeError):
            del self.tools

    def _loose(self) -> list[tuple[str, Any]]:
        return [(name, sides) for name, sides in self.sketch.loose.items() if sides]
