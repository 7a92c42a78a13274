"""A genre's board, with as much of an answer as is known, as a scene."""

from collections.abc import Iterable, Mapping
from itertools import cycle, pairwise

from satpuzzle.board.spelling import tokens_of
from satpuzzle.geometry.lattice import Point, link
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.holds import Evaluator
from satpuzzle.language.clue_kinds import ARROWS
from satpuzzle.language.terms import Term
from satpuzzle.pictures.marks import FILLS
from satpuzzle.pictures.scene import Scene, Symbol


def scene_of(grounding: Grounding, known: Mapping[Term, int]) -> Scene:
    board = grounding.board
    scene = Scene(board.size, grounding.genre.margins, board.lattice, board.cells)
    for key, tokens in tokens_of(grounding.genre, board).items():
        for place, token in tokens.items() if not grounding.genre.regions_in(key) else ():
            scene.tokens[place] = "/".join(filter(None, [scene.tokens.get(place), token]))
    _add_clues(scene, grounding)
    _add_groups(scene, grounding)
    _add_answers(scene, grounding, known)
    return scene


def _add_clues(scene: Scene, grounding: Grounding) -> None:
    kinds, clues = grounding.genre.clues.values(), grounding.board.clues
    implied = {(kind.also, place) for kind in kinds if kind.also for place in clues[kind.name]}
    for kind in filter(lambda kind: kind.is_token, kinds):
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
            paths = grounding.board.clues[kind.name]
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
    evaluator = Evaluator(known)
    shown = [(cell, evaluator.value(number)) for cell, number in grounding.shown.items() if known]
    _add_found(scene, [(cell, Symbol("text", str(n))) for cell, n in shown if n is not None])


def _add_found(scene: Scene, symbols: Iterable[tuple[Point, Symbol]]) -> None:
    """A number that only repeats the clue there is left to the clue."""
    for place, symbol in symbols:
        if symbol not in scene.clues.get(place, ()):
            scene.found.setdefault(place, []).append(symbol)
