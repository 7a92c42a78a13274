"""The built-in genres, for the tests that run on each."""

import pytest

from satpuzzle import catalogue, load

RULES = [rule for rule in catalogue.names() if rule != "minesweeper"]
MOST_PLAYED = [
    *("akari", "binairo", "fillomino", "heyawake", "hitori", "kakuro", "killer-sudoku", "kuromasu"),
    *("lits", "masyu", "nonogram", "norinori", "nurikabe", "region-queens", "shikaku"),
    *("skyscrapers", "slitherlink", "star-battle", "sudoku", "sudoku-x", "tents", "thermo-sudoku"),
    "yajilin",
]


def _on_each(rules):
    """Half of the most played are among the quick tests, and the others among the slow ones."""
    quick = MOST_PLAYED[::2]
    marks = {x: [] if x in quick else [pytest.mark.slow] for x in [*MOST_PLAYED, *rules]}
    return pytest.mark.parametrize("rule", [pytest.param(x, marks=own) for x, own in marks.items()])


each_genre = _on_each(RULES)
many_genres = _on_each(RULES[::5])


def example(rule):
    return load(f"{rule}:example")


def as_tuples(place):
    return tuple(map(as_tuples, place)) if isinstance(place, list) else place
