"""What a step decides on a genre's board, in words."""

from typing import Any

from satpuzzle.families.rulebook import Decided
from satpuzzle.grid.grounding import Grounding
from satpuzzle.language.values import in_words
from satpuzzle.words import indefinite, listed

BESIDE = {"top": "above", "bottom": "below", "left": "left of", "right": "right of"}


def claims_in_words(grounding: Grounding, decided: Decided) -> str:
    """Such as "r1c1 is 5, and r2c3 and r2c4 are not 1 or 2"."""
    values: dict[tuple[str, Any, int], list[int]] = {}
    for (name, place, value), is_so in decided.items():
        values.setdefault((name, place, is_so), []).append(value)
    alike: dict[tuple[str, tuple[int, ...], int], list[str]] = {}
    for (name, place, is_so), own in values.items():
        alike.setdefault((name, tuple(own), is_so), []).append(in_words(place, grounding.board))
    claims = [_said_of(grounding, places, *state) for state, places in alike.items()]
    return ("; " if len(claims) > 2 else ", and ").join(claims)


def _said_of(
    grounding: Grounding, places: list[str], name: str, values: tuple[int, ...], is_so: int
) -> str:
    answer, kind = grounding.answers[name], grounding.genre.answers[name]
    where, noun = listed(places), name.replace("_", " ")
    verb, has = ("is", "has") if len(places) == 1 else ("are", "have")
    if kind.is_partition:
        return f"{where} {verb} joined" if is_so else f"{where} {verb} cut by a border"
    if not answer.is_truth and answer.kind in ("a link", "an edge"):
        amounts = listed(list(map(str, values)), "or") + f" {noun}{'s' * (values != (1,))}"
        if values == (0,):
            return f"{where} {has} {indefinite(noun) if not is_so else f'no {noun}'}"
        return f"{where} {has if is_so else 'cannot have'} {amounts}"
    if not answer.is_truth:
        signs = ["empty" if kind.sign(value) == "." else kind.sign(value) for value in values]
        whose = f"the {noun} at " * (len(grounding.answers) > 1)
        return f"{whose}{where} {verb} {'not ' * (not is_so)}{listed(signs, 'or')}"
    if kind.draw == "shade":
        return f"{where} {verb} {'not ' * (not is_so)}{noun}"
    amount = indefinite(noun) if is_so else f"no {noun}"
    if sides := _sides(places):
        return f"{noun}s run {sides}" if is_so and places[1:] else f"{amount} runs {sides}"
    return f"{where} {has} {amount}"


def _sides(places: list[str]) -> str | None:
    """As in "above r1c1, r1c2 and left of r1c1", if each is a side of a square."""
    cells: dict[str, list[str]] = {}
    for place in places:
        side, _, cell = place.removeprefix("the ").partition(" side of ")
        if side not in BESIDE:
            return None
        cells.setdefault(BESIDE[side], []).append(cell)
    return listed([f"{way} {', '.join(own)}" for way, own in cells.items()])
