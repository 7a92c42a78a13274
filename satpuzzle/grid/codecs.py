"""puzz.link's ways of writing a list of places. A place is a cell's text, or "." if empty."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

from satpuzzle.errors import PuzzleError

BASE36 = digits + ascii_lowercase
ARROWS = ("", "^", "v", "<", ">")
KAKURO_SUMS = BASE36[:20] + ascii_uppercase
_KAKURO_SUM = "[-0-9a-jA-Z]"


class Codec(NamedTuple):
    code: str
    """A pattern for one code, which stands for one place or for several."""
    read: Callable[[str], list[str]]
    write: Callable[[Sequence[str]], Iterator[str]]
    """It may raise ValueError or LookupError for a place that it cannot hold."""
    overshoot: int = 0
    """How many empty places its last code may add past the end."""


class Body:
    """The body of a link, read from left to right."""

    def __init__(self, text: str) -> None:
        self.text, self.start = text, 0
        self.is_short = False

    @property
    def is_over(self) -> bool:
        return self.start == len(self.text)

    def places(self, codec: Codec, number: int) -> list[str]:
        found: list[str] = []
        pattern = re.compile(codec.code)
        while len(found) < number and not self.is_over:
            if not (code := pattern.match(self.text, self.start)):
                raise self.mistake("is not a code that belongs there")
            found += codec.read(code[0])
            if len(found) > number + codec.overshoot or set(found[number:]) - {"."}:
                raise self.mistake("describes more places than the board has")
            self.start = code.end()
        self.is_short |= len(found) < number
        return found[:number] + ["."] * (number - len(found))

    def mistake(self, cause: str) -> PuzzleError:
        return PuzzleError(
            f"{self.text[self.start]!r}, at place {self.start + 1} of the link's body, {cause}"
        )


def _empty(code: str, first: str) -> list[str]:
    return ["."] * (ord(code) - ord(first) + 1)


def _with_runs(places: Sequence[str], first: str, code: Callable[[str], str]) -> Iterator[str]:
    """The letters from `first` to z stand for runs of empty places."""
    longest = ord("z") - ord(first) + 1
    for is_empty, run in groupby(places, ".".__eq__):
        if not is_empty:
            yield from map(code, run)
            continue
        full, rest = divmod(len(list(run)), longest)
        yield "z" * full + (chr(ord(first) + rest - 1) if rest else "")


def _read_number16(code: str) -> list[str]:
    if "g" <= code <= "z":
        return _empty(code, "g")
    return ["?" if code == "." else str(int(code.lstrip("-+"), 16))]


def _number16(place: str) -> str:
    if place == "?":
        return "."
    number = int(place)
    return f"{number:x}" if number < 16 else f"-{number:02x}" if number < 256 else f"+{number:03x}"


def _read_4cell(code: str) -> list[str]:
    if code == "." or code >= "g":
        return _read_number16(code)
    empty, clue = divmod(int(code, 16), 5)
    return [str(clue), *"." * empty]


def _write_4cell(places: Sequence[str]) -> Iterator[str]:
    rest: list[str] = []
    index = 0
    while index < len(places):
        place, empty = places[index], 0
        if place.isdecimal():
            following = [*places[index + 1 : index + 3], ".", "."]
            empty = 0 if following[0] != "." else 1 if following[1] != "." else 2
            place = str(int(place) + 5 * empty)
        rest.append(place)
        index += 1 + empty
    return _with_runs(rest, "g", _number16)


def _read_1cell(code: str) -> list[str]:
    number = int(code, 36)
    return ["1", *"." * number] if number < 18 else ["."] * (number - 17)


def _write_1cell(places: Sequence[str]) -> Iterator[str]:
    for run in re.findall(r"[1.]\.{0,17}", "".join(places)):
        yield BASE36[len(run) - 1 + 18 * (run[0] == ".")]


def _packed(base: int, length: int) -> Codec:
    """Several places to a digit, the first in its highest part."""
    weights = [base**power for power in reversed(range(length))]

    def read(code: str) -> list[str]:
        return [str(int(code, 36) // weight % base or ".") for weight in weights]

    def write(places: Sequence[str]) -> Iterator[str]:
        numbers = [0 if place == "." else int(place) for place in places]
        for start in range(0, len(numbers), length):
            yield BASE36[sum(n * weight for n, weight in zip(numbers[start:][:length], weights))]

    return Codec(f"[0-9a-{BASE36[base**length - 1]}]", read, write, length - 1)


def _read_base36(code: str) -> list[str]:
    return [code if code == "." else "?" if code in "@%" else str(int(code.lstrip("-"), 36))]


def _base36(place: str) -> str:
    if place in (".", "?"):
        return place.replace("?", "@")
    return (
        BASE36[int(place)]
        if int(place) < 36
        else "-" + "".join(BASE36[x] for x in divmod(int(place), 36))
    )


def _read_arrow16(code: str) -> list[str]:
    """A number without an arrow, or an arrow without a number, says nothing."""
    if code[0].isalpha():
        return _empty(code, "a")
    code = code.lstrip("-")
    is_whole = code != "+" and code[1] != "." and int(code[0]) % 5
    return [f"{int(code[1:], 16)}{ARROWS[int(code[0]) % 5]}" if is_whole else "?"]


def _arrow16(place: str) -> str:
    if place == "?":
        return "0."
    number, arrow = int(place[:-1]), ARROWS.index(place[-1])
    if number < 256:
        return f"{arrow}{number:x}" if number < 16 else f"{arrow + 5}{number:02x}"
    return f"-{arrow}{number:03x}"


def _read_kakuro(code: str) -> list[str]:
    if "k" <= code[0] <= "z":
        return _empty(code, "k")
    sums = [_read_sum(x)[0].strip(".") for x in code.strip(".")]
    return ["\\".join(sums) if any(sums) else "#"]


def _kakuro(place: str) -> str:
    return "." if place == "#" else "".join(_sum(part or ".") for part in place.split("\\"))


def _read_sum(code: str) -> list[str]:
    return ["." if code in "-0" else str(KAKURO_SUMS.index(code))]


def _sum(place: str) -> str:
    return "-" if place == "." else KAKURO_SUMS[int(place)]


BITS = _packed(2, 5)
KAKURO_MARGIN = Codec(_KAKURO_SUM, _read_sum, lambda places: map(_sum, places))
CODECS = {
    "number16": Codec(
        r"[0-9a-z.]|-[0-9a-f]{2}|\+[0-9a-f]{3}",
        _read_number16,
        lambda places: _with_runs(places, "g", _number16),
    ),
    "4cell": Codec(r"[0-9a-eg-z.]", _read_4cell, _write_4cell, 2),
    "1cell": Codec(r"[0-9a-z]", _read_1cell, _write_1cell),
    "base3": _packed(3, 3),
    "base36": Codec(r"[0-9a-z.@%]|-[0-9a-z]{2}", _read_base36, lambda places: map(_base36, places)),
    "arrow16": Codec(
        r"[a-z+]|[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}",
        _read_arrow16,
        lambda places: _with_runs(places, "a", _arrow16),
    ),
    "kakuro": Codec(
        f"[k-z.]|{_KAKURO_SUM}{{2}}", _read_kakuro, lambda places: _with_runs(places, "k", _kakuro)
    ),
}
