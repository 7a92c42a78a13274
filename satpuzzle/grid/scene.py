"""A genre's board, with as much of an answer as is known, as a scene."""

from collections.abc import Container, Mapping
from functools import lru_cache
from itertools import cycle, pairwise

from satpuzzle.board.as_keys import tokens_of
from satpuzzle.geometry.cells import Cell
from satpuzzle.geometry.lattice import Link, Point, link
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.holds import Evaluator
from satpuzzle.grid.ornaments import add_to_text, drawn_clues, drawn_rule, spread
from satpuzzle.language.clue_kinds import ARROWS, ClueKind
from satpuzzle.language.declarations import AnswerKind
from satpuzzle.language.terms import Term
from satpuzzle.pictures.marks import FILLS
from satpuzzle.pictures.ornaments import Drawn
from satpuzzle.pictures.scene import Scene, Symbol, Symbols, outline


def scene_of(grounding: Grounding, known: Mapping[Term, int]) -> Scene:
    genre, board = grounding.genre, grounding.board
    is_cut = genre.hole and genre.hole.draw == "blank"
    scene = Scene(
        board.size, genre.margins, board.lattice, grounding.words.cells if is_cut else board.cells
    )
    if genre.hole and is_cut:
        scene.tokens = dict.fromkeys(board.cell_set.difference(scene.cells), genre.hole.marks[0])
    for key, tokens in tokens_of(genre, board).items():
        if genre.regions_in(key):
            tokens = {at: x for at, x in tokens.items() if at not in grounding.words.cells.members}
        if tokens:
            both = (
                at for at in scene.tokens.keys() & tokens if at in grounding.words.cells.members
            )
            shared = {at: f"{scene.tokens[at]}/{tokens[at]}" for at in both}
            scene.tokens |= tokens | shared
    for kind in genre.clues.values():
        if kind.is_token:
            _add_clues(scene, kind, grounding)
        elif kind.draw == "border":
            scene.borders |= {link(*x) for path in board.clues[kind.name] for x in pairwise(path)}
        elif kind.is_listed:
            scene.ornaments += drawn_clues(kind, board)
        else:
            _add_regions(scene, kind, [x.members for x in grounding.regions(kind.name)])
    scene.ornaments = list(spread(scene.ornaments, board.size))
    for rule in (rule for rule in genre.rules if rule.ornaments and rule.loop):
        scene.ornaments += drawn_rule(rule, grounding)
    _add_answers(scene, grounding, known)
    if scene.asks_for == {"a cell"} and genre.finds_numbers and board.lattice == SQUARE:
        add_to_text(scene, genre, board)
    return scene


def _add_clues(scene: Scene, kind: ClueKind, grounding: Grounding) -> None:
    clues, others = grounding.board.clues, grounding.genre.clues.values()
    implied = {place for other in others if other.also == kind.name for place in clues[other.name]}
    look = "before" if kind.before else "after" if kind.after else kind.draw
    look = "list" if (kind.type, look, kind.separator) == ("lists", "text", "/") else look
    scene.is_ruled_in_fives |= kind.type == "lists" and "cells" not in kind.on
    scene.has_colours |= kind.has_colours
    for place, value in clues[kind.name].items():
        text = (
            ARROWS[value][1] if kind.type == "arrows" and value in ARROWS else kind.written(value)
        )
        if kind.marks and (look not in ("text", "corner") or place in implied):
            text = ""
        symbols = scene.clues.get(place, ())
        if look == "corner" and symbols and symbols[-1].look == look:  # as in KenKen's 12+
            symbols, text = symbols[:-1], symbols[-1].text + text
        scene.clues[place] = symbols + _symbol(look, text)
        if kind.ornaments:
            scene.ornaments.append(Drawn(kind.ornaments, [[place]]))
    if "corners" in kind.on:
        scene.asks_for.add("a corner")


def _add_regions(scene: Scene, kind: ClueKind, regions: list[frozenset[Cell]]) -> None:
    if kind.draw == "cages":
        scene.cages += tuple(regions)
    else:
        own = outline(scene.lattice, *regions)
        scene.borders = scene.borders | own if scene.borders else own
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
            if answer.kind == "an edge" and _keeps_inside(scene, set(answer)):
                scene.frame = outline(scene.lattice, frozenset(scene.cells))
        elif answer.is_truth:
            _add_found(scene, {at: _symbol(kind.draw, kind.marks[0]) for at, yes in values if yes})
        else:
            _add_found(scene, {at: _sign(kind, n) for at, n in values if kind.sign(n) != "."})
    if known and grounding.shown:
        evaluator = Evaluator(known)
        shown = [(cell, evaluator.value(number)) for cell, number in grounding.shown.items()]
        _add_found(scene, {cell: _symbol("text", n) for cell, n in shown if n is not None})
    for place, symbols in scene.clues.items():  # what only repeats the clue is left to the clue
        found = scene.found.get(place, ())
        if len(found) == 1 and found[0] in symbols and found[0].text == scene.tokens.get(place):
            del scene.found[place]


def _keeps_inside(scene: Scene, edges: Container[Link]) -> bool:
    rim = outline(scene.lattice, frozenset(scene.cells))
    return not any(link(*scene.lattice.side_between(*pair)) in edges for pair in rim)


def _add_found(scene: Scene, found: dict[Point, Symbols]) -> None:
    scene.found |= found | {at: x + found[at] for at, x in scene.found.items() if at in found}


def _sign(kind: AnswerKind, value: int) -> Symbols:
    look, sign = kind.looks[value] if value < len(kind.looks) else "text", kind.sign(value)
    return _symbol("text" if look == sign and sign.isascii() else look, sign)


@lru_cache(maxsize=1024)
def _symbol(look: str, text: str | int) -> Symbols:
    return (Symbol(look, str(text)),)
