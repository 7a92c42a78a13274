"""The built-in genres: the files in `genres/`."""

import re
from functools import cache
from pathlib import Path

from satpuzzle.errors import PuzzleError
from satpuzzle.words import unknown

FOLDER = Path(__file__).with_name("genres")


@cache
def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))


def find(word: str) -> str | None:
    """The genre's name, from one in any letter case and with or without its hyphen."""
    bare = re.sub(r"[\s_-]", "", word.lower())
    return next((name for name in names() if name.replace("-", "") == bare), None)


def named(word: str) -> str:
    if (name := find(word)) is None:
        raise PuzzleError(unknown("genre", word, names()))
    return name


@cache
def text_of(name: str) -> str:
    return (FOLDER / f"{name}.toml").read_text(encoding="utf-8")


def with_link_type(link_type: str) -> str | None:
    """Found in the text, since to check every genre would take longer than most puzzles do."""
    line = re.compile(rf'^types = .*"{re.escape(link_type)}"', re.MULTILINE)
    return next((name for name in names() if line.search(text_of(name))), None)
