"""What a board already shows of its answer, as facts about the unknowns and in a picture."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from satpuzzle.board.board import Board
from satpuzzle.board.known import is_line, named
from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.lattice import whole_place
from satpuzzle.language.terms import Number
from satpuzzle.language.values import Answer, in_words
from satpuzzle.words import listed


class Known(NamedTuple):
    place: Any
    """As the answer has it."""
    number: Number
    values: tuple[int, ...]
    sentence: str


def known_in(
    board: Board, answers: Mapping[str, Answer], shown: Mapping[Any, Number]
) -> Iterator[Known]:
    """A place belongs to the first answer that has it, or else to what a partition prints."""
    places = {_whole(at): (answer, at) for answer in [*answers.values()][::-1] for at in answer}
    for place, values in board.known.items():
        if place in places:
            yield _of_answer(board, *places[place], values)
        elif place in shown:
            sentence = f"{named(place)} is known to be {_either(values)}"
            yield Known(place, shown[place], values, sentence)
        elif values != (0,) or place not in board.cells:
            raise PuzzleError(f"{named(place)} is marked as known, and no answer lies there")


def _of_answer(board: Board, answer: Answer, place: Any, values: tuple[int, ...]) -> Known:
    unknown, where, noun = answer[place], in_words(place, board), answer.name.replace("_", " ")
    if is_line(place):
        state = "joined" if any(values) else "apart"
        allowed = tuple(range(1, unknown.high + 1)) if any(values) else values
        return Known(place, unknown, allowed, f"the ends of {where} are known to be {state}")
    if not unknown.low <= values[0] <= values[-1] <= unknown.high:
        raise PuzzleError(
            f"the {noun} at {where} must be {unknown.low} to {unknown.high}, not {_either(values)}"
        )
    if answer.is_truth:
        state = f"known as {'' if any(values) else 'not '}{noun}"
        return Known(place, unknown, values, f"{where} is {state}")
    return Known(place, unknown, values, f"{where} is known to be {_either(values)}")


def _either(values: tuple[int, ...]) -> str:
    return listed(list(map(str, values)), "or")


def _whole(place: Any) -> Any:
    whole = whole_place(place)
    return tuple(sorted(map(tuple, whole))) if is_line(place) else tuple(whole)
