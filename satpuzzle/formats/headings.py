"""The lines above a clue board or a link: settings, which are read, and titles, which are not."""

import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from satpuzzle import catalogue
from satpuzzle.errors import PuzzleError, refuse_doubt
from satpuzzle.families import titles
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.families.solution import P
from satpuzzle.formats import links
from satpuzzle.words import nearest, quoted, unknown

KEYS = ("total", "rule", "neighbours")
USUAL = "minesweeper"
TOTAL_WORDS = ("mines", "bombs", "objects", "stars", "count")
FILLER = ' \t,;"'

_SETTING = re.compile(r"([^\W\d][\w -]{0,40}?)\s{0,40}[:=](.*)")
_SOURCE = re.compile(r"(?:source|from|url|link)\b", re.IGNORECASE)
_HINTS = {
    "rule": re.compile(r"\b(mosaic|tentaizu)\b", re.IGNORECASE),
    "neighbours": re.compile(r"\b(knight|edge)(?:$| neighbou?rs)", re.IGNORECASE),
    "total": re.compile(r"\b([0-9]{1,9}) ++(?:mines|bombs|stars|objects)\b", re.IGNORECASE),
}
_NUMBER = re.compile(
    r"[0-9]|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred"
    r"|\w{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b",
    re.IGNORECASE,
)
_OBJECTS = re.compile(r"\b(?:total|(?:mine|bomb|star|object)s?)\b", re.IGNORECASE)
_NEIGHBOURS = re.compile(r"\b(?:knight|orthogonal|neighbou?r)", re.IGNORECASE)


@dataclass(slots=True)
class Heading:
    """Each value comes with its line."""

    settings: dict[str, tuple[str, int]] = field(default_factory=dict)
    hints: dict[str, tuple[str, int]] = field(default_factory=dict)  # settings that a title names
    subjects: dict[str, tuple[str, int]] = field(default_factory=dict)
    """Titles that speak of a setting without giving its value, by that setting."""

    def set(self, text: str, line: int) -> bool:
        """False if the line is no setting. One that looks like a mistyped setting is refused."""
        key, value = key_and_value(text)
        if key not in KEYS and (key, value.lower()) != ("lattice", "square"):
            if advice := _as_setting(text, key):
                raise PuzzleError(advice, line=line)
            return False
        if key in self.settings:
            raise PuzzleError(f"{key} is set twice", line=line)
        self.settings[key] = value, line
        return True

    def skip(self, text: str, line: int, is_doubtful: bool = False) -> None:
        """Take the line as a title. One that may be more spoils the file, as it may head it all."""
        is_prose = re.search(r"[^\W\d_oOfFxX]", text) or len(set(text)) == 1
        is_doubtful |= not is_prose or (links.is_in(text) and not _SOURCE.match(text))
        if is_doubtful or (len(set(text)) > 1 and titles.sounds_like_a_rule(text)):
            titles.refuse(line, text)
        text = re.sub(r"https?://\S+", "", text)
        hints = {key: hint[1] for key, pattern in _HINTS.items() if (hint := pattern.search(text))}
        if "rule" not in hints and (genre := catalogue.mentioned_in(text)) not in (None, USUAL):
            hints["rule"] = genre
        self.hints |= {key: (value.lower(), line) for key, value in hints.items()}
        if (subject := _subject(text)) and subject not in hints:
            self.subjects[subject] = text, line

    def joined(self, other: "Heading") -> "Heading":
        return Heading(
            self.settings | other.settings, self.hints | other.hints, self.subjects | other.subjects
        )

    def add_footer(self, footer: "Heading") -> None:
        """The lines below a file's last board."""
        for _, line in footer.settings.values():
            raise PuzzleError("a setting goes above its board, and none is below it", line=line)
        self.hints, self.subjects = footer.hints | self.hints, footer.subjects | self.subjects

    def board(
        self, make: Callable[..., P], first: "Heading", overrides: Mapping[str, Any], line: int
    ) -> P:
        """`make(**keys)`, for the board at `line` of a file whose first heading is `first`."""
        keys = {key: value for key, (value, _) in self.settings.items()} | dict(overrides)
        for key in sorted(first.settings.keys() - keys.keys() - {"total"}):
            cause = f"the first board sets its {key} and this one does not; set it here too"
            raise PuzzleError(cause + f", or give --{key}" * (key != "first"), line=line)
        try:
            board = make(**keys)
        except PuzzleError as error:
            key = error.key[0] if error.key else ""
            if key not in overrides and error.line is None:
                error.line = self.settings.get(key, ("", line))[1]
            raise
        if isinstance(board, Clues):  # a link of a genre says all that a title could
            stated = keys.keys() | ({"total"} if board.total is not None else set())
            self._require_titles_met(board, stated, overrides.keys())
            first._require_titles_met(board, stated, stated)  # it may head the whole file
        return board

    def _require_titles_met(self, board: Clues, stated: Set[str], settled: Set[str]) -> None:
        """A title sets nothing. One that names a setting is refused unless that is made."""
        for key, (value, line) in self.hints.items():
            actual = str(getattr(board, key))
            if key in settled or value == actual or (value == "tentaizu" and "total" in stated):
                continue
            advice = f"write it as '{key}: {value}' on a line of its own, or give --{key}"
            if key in stated:
                advice = f"it says {value}, and the {key} is {actual}; start a remark with '# '"
            refuse_doubt(f"a title sets nothing; {advice}", line=line)
        for key in sorted(self.subjects.keys() - stated):
            text, line = self.subjects[key]
            advice = f"write '{key}: ...' on a line of its own, or start a remark with '# '"
            refuse_doubt(
                f"{quoted(text)} speaks of the {key}, and sets nothing; {advice}", line=line
            )


def is_setting(text: str) -> bool:
    return key_and_value(text)[0] in KEYS


def _subject(title: str) -> str | None:
    """The setting that a title speaks of, as "Find the two hidden mines" does of the total."""
    if any(_OBJECTS.search(x) and _NUMBER.search(x) for x in re.split(r"\. ", title)):
        return "total"
    return "neighbours" if _NEIGHBOURS.search(title) else None


def key_and_value(text: str) -> tuple[str, str]:
    setting = _SETTING.fullmatch(text)
    if setting is None:
        return "", ""
    return setting[1].lower().replace("neighbors", "neighbours"), setting[2].strip(FILLER)


def _as_setting(text: str, key: str) -> str | None:
    words = re.findall(r"[^\W\d_]+|[0-9]+", text[:200].lower())
    numbers = [word for word in words if word.isdigit()]
    if len(words) <= 4 and len(numbers) == 1 and any(map(_is_like_total, words)):
        return f"{quoted(text)} looks like a total; write it as 'total: {numbers[0][:20]}'"
    if key and nearest(key, KEYS, 0.7):
        return unknown("key", key, KEYS)
    if len(words) == 2 and (meant := _setting_like(words[0])):
        return f"{quoted(text)} looks like a setting; write it as '{meant}: {words[1][:20]}'"
    return None


@lru_cache(maxsize=256)  # a book repeats the words of its titles
def _is_like_total(word: str) -> bool:
    return not word.isdigit() and bool(nearest(word, ["total", *TOTAL_WORDS], 0.75))


@lru_cache(maxsize=256)
def _setting_like(word: str) -> str | None:
    return nearest(word, KEYS[1:], 0.75)
