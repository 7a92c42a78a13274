"""The built-in genres: the files in this folder."""

import re
from functools import cache
from pathlib import Path

from satpuzzle.errors import PuzzleError
from satpuzzle.words import unknown

FOLDER = Path(__file__).parent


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


def mentioned_in(title: str) -> str | None:
    """The genre that some words name, such as "My first Star Battle"."""
    found = _any_name().search(title)
    return found and find(found[0])


@cache
def _any_name() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(names()).replace('-', '[ -]?')})(?=s?\b)", re.IGNORECASE)


@cache
def text_of(name: str) -> str:
    return (FOLDER / f"{name}.toml").read_text(encoding="utf-8")


def with_link_type(link_type: str) -> str | None:
    """Found in the text, since to check every genre would take longer than most puzzles do."""
    line = re.compile(rf'^types = .*"{re.escape(link_type)}"', re.MULTILINE)
    return next((name for name in names() if line.search(text_of(name))), None)
