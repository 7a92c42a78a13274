"""What a board already shows of its answer, as facts about the unknowns."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from satpuzzle.board.board import Board, is_line
from satpuzzle.board.known import named
from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.geometry.lattice import whole_place
from satpuzzle.language.genre import Genre
from satpuzzle.language.notation import APART, JOINED, KNOWN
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
    genre: Genre, board: Board, answers: Mapping[str, Answer], shown: Mapping[Any, Number]
) -> Iterator[Known]:
    """A place belongs to the first answer that has it, or else to what a partition prints."""
    places = {_whole(at): (answer, at) for answer in [*answers.values()][::-1] for at in answer}
    for place, values in board.known.items():
        with under_key(KNOWN if not is_line(place) else JOINED if any(values) else APART):
            if place in places:
                answer, own = places[place]
                yield _of_answer(board, answer, own, values, genre.answers[answer.name].draw)
            elif place in shown:
                sentence = f"{named(place)} is known to be {_either(values)}"
                yield Known(place, shown[place], values, sentence)
            elif not _is_idle(board, place, places):
                raise PuzzleError(_why_no_answer(place, [*places, *shown]))


def _is_idle(board: Board, place: Any, places: Iterable[Any]) -> bool:
    """Whether it only says no in a cell that can hold no answer, such as a wall."""
    return board.known[place] == (0,) and place in board.cells and not all(map(is_line, places))


def _why_no_answer(place: Any, places: list[Any]) -> str:
    cause = f"{named(place)} is marked as known, and no answer lies there"
    if any(is_line(other) == is_line(place) for other in places):
        return cause + "; name each step between two neighbours" * is_line(place)
    if is_line(place):
        return f"{cause}; this genre has no lines, and its cells go under '{KNOWN}:'"
    return f"{cause}; this genre's answer goes under '{JOINED}:' and '{APART}:'"


def _of_answer(
    board: Board, answer: Answer, place: Any, values: tuple[int, ...], look: str
) -> Known:
    unknown, where, noun = answer[place], in_words(place, board), answer.name.replace("_", " ")
    if is_line(place):
        state = "joined" if any(values) else "apart"
        allowed = tuple(range(1, unknown.high + 1)) if any(values) else values
        return Known(place, unknown, allowed, f"the ends of {where} are known to be {state}")
    if not unknown.low <= values[0] <= values[-1] <= unknown.high:
        raise PuzzleError(
            f"the {noun} at {where} must be {unknown.low} to {unknown.high}, not {_either(values)}"
        )
    state = f"to be {_either(values)}"
    if answer.is_truth and look == "shade":
        state = f"{'to' if any(values) else 'not to'} be {noun}"
    elif answer.is_truth:
        state = f"to have {'one' if any(values) else 'no'} {noun}"
    return Known(place, unknown, values, f"{where} is known {state}")


def _either(values: tuple[int, ...]) -> str:
    return listed(list(map(str, values)), "or")


def _whole(place: Any) -> Any:
    whole = whole_place(place)
    return tuple(sorted(map(tuple, whole))) if is_line(place) else tuple(whole)
