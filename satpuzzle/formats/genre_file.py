"""Where a puzzle's genre comes from: the catalogue, a genre file, or the puzzle's own file."""

import os
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from satpuzzle import catalogue, limits
from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import puzzle_from, settings
from satpuzzle.families.base import Puzzle
from satpuzzle.families.clues.puzzle import RULES
from satpuzzle.file_use import memory
from satpuzzle.files import Location, exists, named_text
from satpuzzle.toml_text import Origin
from satpuzzle.words import quoted, unknown

if TYPE_CHECKING:  # the grid family is imported only for a puzzle that needs it
    from satpuzzle.language.genre import Genre

_ADDITIONS = ("settings", "clues", "answer", "define", "rules", "maximize", "minimize")


def genres() -> dict[str, "Genre"]:
    """The built-in genres, by name."""
    from satpuzzle.language import genre

    return {name: genre.genre_for(name) for name in catalogue.names()}


def constraints() -> dict[str, "Genre"]:
    """The built-in constraints for a Sudoku, by their keys."""
    from satpuzzle.language import genre

    return {catalogue.key_of(name): genre.genre_for(name) for name in catalogue.constraints()}


def genre_text(name: str) -> str:
    """The file of a built-in genre, to copy and change."""
    return catalogue.text_of(catalogue.named(name))


def genre_example(name: str) -> str:
    """A small puzzle of a built-in genre as a plain file. Its comments say how to type one."""
    from satpuzzle.formats.guide import guide_to
    from satpuzzle.language.genre import genre_for

    board = catalogue.example_of(rule := catalogue.named(name))
    guide = guide_to(genre_for(rule), catalogue.text_of(rule))
    return "".join(f"// {line}".rstrip() + "\n" for line in guide) + board


def load_genre(source: Location) -> "Genre":
    """The genre in a file, or in a text of several lines."""
    return _loaded(source, (), count(1))


def _loaded(source: Location, outer: tuple[str, ...], numbers: Iterator[int]) -> "Genre":
    """`outer` are the files that include this one. `numbers` counts the files that are opened."""
    from satpuzzle.language.genre import genre_in

    name, text = named_text(source, limits.PUZZLE_FILE)
    limits.INCLUDED.enforce(next(numbers), "this includes")
    if (path := os.path.realpath(name) if memory() is None else name) in outer:
        raise PuzzleError(f"{name} includes itself")

    def opened(rule: Any) -> Any:
        return _loaded(_found(rule, name), (*outer, path), numbers) if is_path(rule) else rule

    return genre_in(text, name, opened)


def is_path(rule: object) -> bool:
    is_named = isinstance(rule, str) and rule.strip().lower().endswith(".toml")
    return is_named or isinstance(rule, os.PathLike)


def is_clue_rule(rule: object) -> bool:
    return isinstance(rule, str) and rule.strip().lower() in RULES


def opened(rule: Any, beside: str | None = None) -> Any:
    """A rule that is a path becomes its genre. The path starts from the folder of `beside`."""
    if is_path(rule) and _is_list(rule, beside):
        return genre_named(rule, beside)
    return load_genre(_found(rule, beside)) if is_path(rule) else rule


def _found(rule: Any, beside: str | None) -> Path:
    path = Path(beside or "").parent / str(os.fspath(rule)).strip()
    if not exists(path):
        given = " among the files that were given" * (memory() is not None)
        raise PuzzleError(f"there is no genre file {path}{given}")
    return path


def genre_named(rule: Any, beside: str | None = None) -> "Genre":
    """Or several as one, from a list or with commas between them."""
    from satpuzzle.language.constraints import together
    from satpuzzle.language.genre import included

    rules = [word.strip() for word in rule.split(",")] if _is_list(rule, beside) else rule
    return together([_one_genre(x, beside) for x in included(rules) or [rule]])


def _is_list(rule: Any, beside: str | None) -> bool:
    """The name of a file may have a comma too."""
    has_comma = isinstance(rule, str) and "," in rule
    return has_comma and not exists(Path(beside or "").parent / rule)


def _one_genre(rule: Any, beside: str | None) -> "Genre":
    from satpuzzle.language import genre

    if _is_list(rule, beside) or (isinstance(rule, list | tuple) and rule):
        return genre_named(rule, beside)
    if is_clue_rule(rule) and not catalogue.find(rule):
        raise PuzzleError("rules can be added to minesweeper or a genre, and not to this")
    if isinstance(rule, str) and not is_path(rule) and not catalogue.find(rule):
        path = Path(beside or "").parent / rule
        if exists(path) or exists(f"{path}.toml"):
            raise PuzzleError(f"unknown rule {quoted(rule)}; a genre file is named with its .toml")
        raise PuzzleError(
            unknown(
                "rule", rule, dict.fromkeys([*catalogue.names(), *RULES, *catalogue.constraints()])
            )
        )
    return genre.genre_for(opened(rule, beside))


def overridden(puzzle: Puzzle, overrides: Mapping[str, Any]) -> Puzzle:
    """A half-made board is refused here, on its way to a question."""
    for problem in puzzle.problems:
        raise PuzzleError(problem)
    if not overrides:
        return puzzle
    changed = puzzle_from(resolved(puzzle.settings(), overrides, Origin()), puzzle.name)
    own = changed.remarks
    return changed.remarked(**puzzle.remarks._asdict()).with_remarks(
        *own.warnings, is_guessed=own.is_guessed
    )


def resolved(
    keys: Mapping[str, Any], overrides: Mapping[str, Any], origin: Origin
) -> dict[str, Any]:
    """A puzzle file's keys, with its `kind`, and with its genre and its own rules as one `rule`."""
    keys = {key: value for key, value in keys.items() if key.lower() not in overrides}
    lowered = settings.table({**keys, **overrides}, (), [x.lower() for x in (*keys, *overrides)])
    kind, rule = str(lowered.get("kind", "")).strip().lower(), lowered.get("rule")
    has_additions = not lowered.keys().isdisjoint(_ADDITIONS)
    if kind == "genre":
        advice = f"name it with --rule for a board, or give a size, as in {origin.source}:5x5"
        raise PuzzleError(f"this is a genre and no puzzle; {advice}")
    if kind not in ("", "clues", "grid") or not (
        has_additions or rule is not None or kind == "grid"
    ):
        return {**keys, **overrides}
    if kind != "grid" and is_clue_rule(rule) and not has_additions:
        return {**keys, **overrides} if kind else {"kind": "clues", **keys, **overrides}
    from satpuzzle.language.constraints import genre_of_puzzle
    from satpuzzle.language.genre import included
    from satpuzzle.language.notation import GENRE_KEYS

    rule = "minesweeper" if rule is None and kind == "clues" else rule
    with under_key("rule"):
        bases = [_one_genre(base, origin.source) for base in included(rule)]
    added = {key: lowered.pop(key) for key in GENRE_KEYS if key in lowered and key != "rule"}
    rule = genre_of_puzzle(bases, added, lowered, origin) if added or bases else rule
    return lowered | {"kind": "grid", "rule": rule}
