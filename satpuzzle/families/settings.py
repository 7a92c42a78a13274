"""Checks for the values of a puzzle's keys. Each returns the value in its one spelling."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.words import quoted, unknown

LARGEST = 10**18
GRADES = ("easy", "medium", "hard", "expert")


def plain(value: object) -> Any:
    """NumPy's numbers and arrays as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def members(value: object) -> list[Any] | None:
    """Those of a list, tuple, set, range or array. None for text, a table or a single value."""
    value = plain(value)
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        return None
    return list(map(plain, value))


def listed(value: object) -> list[Any]:
    if (found := members(value)) is None:
        raise PuzzleError(f"expected a list, not {quoted(value)}")
    return found


def flag(key: str, value: object) -> bool:
    value = plain(value)
    if isinstance(value, str):
        value = {"true": True, "false": False}.get(value.strip().lower(), value)
    if not isinstance(value, bool):
        raise wrong(key, value, "true or false")
    return value


def whole(key: str, value: object, wanted: str = "a whole number, 0 or more") -> int:
    value = plain(value)
    if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,18}\s*", value):
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or not 0 <= value <= LARGEST:
        raise wrong(key, value, wanted)
    return value


def one_of(key: str, value: object, known: Collection[str]) -> str:
    if not isinstance(value, str):
        raise wrong(key, value, f"one of {', '.join(known)}")
    word = value.strip().lower()
    if word not in known:
        with under_key(key):
            raise PuzzleError(unknown("value", value, known))
    return word


def text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong(key, value, "a text in quotes")
    return value


def mapping(value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise PuzzleError(f"expected a table of keys, not {quoted(value)}")
    return value


def is_any(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() == "any"


def picture(key: str, value: object) -> str:
    """A size or a drawing, which may come as one number or as a list of rows."""
    value = plain(value)
    if isinstance(value, list | tuple) and all(isinstance(row, str) for row in value):
        return "\n".join(value)
    return value if isinstance(value, str) else str(whole(key, value, "a size or a drawing"))


def table(
    value: Mapping[Any, Any], required: Collection[str], optional: Collection[str]
) -> dict[str, Any]:
    """The table with its keys in lower case, once each is known and none is missing."""
    known = [*required, *optional]
    checked: dict[str, Any] = {}
    for key, entry in value.items():
        word = str(key).lower()
        with under_key(str(key)):
            if word not in known:
                raise PuzzleError(unknown("key", str(key), known))
            if word in checked:
                raise PuzzleError("this key is given twice")
        checked[word] = entry
    for key in required:
        if key not in checked:
            raise PuzzleError(f"the key {key!r} is missing")
    return checked


def wrong(key: str, value: object, wanted: str) -> PuzzleError:
    error = PuzzleError(f"expected {wanted}, not {quoted(value)}")
    error.key = (key,)
    return error
