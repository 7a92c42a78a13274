"""The catalogue's folders and index, and how a genre is found."""

import json
import random
import subprocess
import sys
import tomllib
from contextlib import suppress

import pytest
import refresh_catalogue
import wrong_answers
from built_in import RULES, as_tuples, each_genre, example
from edits import edited

import satpuzzle
from satpuzzle import Grid, PuzzleError, catalogue, load, loads
from satpuzzle.errors import OutOfTime
from satpuzzle.families import family_of
from satpuzzle.formats import short_name
from satpuzzle.geometry.lattice import whole_place
from satpuzzle.watch import Watch

SMALL_SIZES = [(1, 5), (2, 2), (2, 3), (3, 3), (3, 4), (4, 4)]
ENOUGH = 8  # boards with a solution
MOST_LISTED = 150  # solutions


def test_the_index_is_what_its_script_writes():
    assert catalogue.INDEX.read_text(encoding="utf-8") == refresh_catalogue.index_text()


def test_each_name_and_link_type_means_one_genre():
    for rule in catalogue.names():
        own = catalogue.index()[rule]
        assert {catalogue.find(x) for x in (rule, own.name, *own.aliases)} == {rule}
        assert {catalogue.with_link_type(x) for x in own.link_types} <= {rule}
        assert own.group in catalogue.GROUPS
    others = list(short_name.known_names())
    assert [rule for rule in RULES if others.count(rule) != 1] == []


@pytest.mark.parametrize("rule", catalogue.names())
def test_each_rule_has_an_answer_that_breaks_only_it(rule):
    path, says = wrong_answers.path_of(rule), wrong_answers.own_rules(rule)
    entries = tomllib.loads(path.read_text(encoding="utf-8"))["wrong"] if says else []
    needed = [n for n, follows in enumerate(wrong_answers.implied_rules(rule)) if not follows]
    assert [entry["breaks"] for entry in entries] == [says[index] for index in needed]
    for index, entry in zip(needed, entries):
        assert wrong_answers.is_right(rule, entry, index), entry["breaks"]


@pytest.mark.slow
@pytest.mark.parametrize("rule", [x for x in RULES if any(wrong_answers.implied_rules(x))])
def test_a_rule_that_follows_from_the_others_takes_no_solution_away(rule):
    for index in (n for n, follows in enumerate(wrong_answers.implied_rules(rule)) if follows):
        fewer = wrong_answers.without_rule(rule, index)
        for puzzle in [example(rule), *small_boards(rule)]:
            assert solutions_by("sat", puzzle) == solutions_by("sat", Grid.of(fewer, puzzle.board))


def small_boards(rule):
    """Empty ones, and some with a few random clues."""
    chance = random.Random(rule)
    for size in SMALL_SIZES:
        with suppress(PuzzleError):
            yield (puzzle := Grid(rule, size))
            yield from (puzzle := edited(puzzle, chance) for _ in range(5))


def nearly_solved(rule):
    """Its example, with all but the first few places of the answer known."""
    values = satpuzzle.solve(puzzle := example(rule), check=False).solution.known
    first = list(next(iter(puzzle.grounding.answers.values())).items())
    return puzzle.changed(known={as_tuples(whole_place(at)): values[x] for at, x in first[6:]})


def solutions_by(engine, puzzle, timeout=None):
    """None if there are too many."""
    keys = {"engine": engine, "check": False, "limit": MOST_LISTED, "timeout": timeout}
    found = {x.choices for x in satpuzzle.solutions(puzzle, **keys)}
    return found if len(found) < MOST_LISTED else None


def assert_that_the_sweep_and_the_symmetries_fit(puzzle, solutions):
    family = family_of(puzzle)
    if family.encode(puzzle, Watch()).model.is_sweepable:
        swept = satpuzzle.count(puzzle, engine="sweep", check=False, timeout=0.3).count
        assert swept in (len(solutions), None), puzzle
    with suppress(PuzzleError):  # signs that point
        for move in family.symmetries(puzzle):
            assert {frozenset(map(move, x)) for x in solutions} == solutions, puzzle


@each_genre
def test_small_boards_have_the_solutions_that_the_backtracker_finds(rule):
    """The boards grow until the backtracker is slow. Some genres need a larger one to be solved."""
    solved = 0
    with suppress(OutOfTime):
        for puzzle in small_boards(rule):
            wanted = solutions_by("backtrack", puzzle, 0.2)
            assert solutions_by("sat", puzzle) == wanted, puzzle
            if wanted and not solved:
                assert_that_the_sweep_and_the_symmetries_fit(puzzle, wanted)
            if (solved := solved + bool(wanted)) == ENOUGH:
                break
    if not solved:
        assert solutions_by("sat", own := nearly_solved(rule)) == solutions_by("backtrack", own)


@pytest.mark.parametrize("rule", RULES)
def test_the_example_opens_under_its_guide(rule):
    assert loads(satpuzzle.genre_example(rule)) == example(rule)


def test_genres_are_found_by_any_name(cli):
    assert [line["rule"] for line in cli("genres --json").lines] == catalogue.names()
    assert [word for word in catalogue.names() if word not in cli("genres").out.split()] == []
    assert [x["rule"] for x in cli("genres --search 'light UP' --json").lines] == ["akari"]
    assert {x["group"] for x in cli("genres --search shading --json").lines} == {"shading"}
    assert cli("genres Star_Battle").out == catalogue.text_of("star-battle")
    assert json.loads(cli("genres bridges --example --json").out)["text"].startswith("// Hashi.")
    assert "did you mean 'sudoku'" in cli("genres sodoku").err
    assert "see balance-loop," in cli("genres loop").err
    assert load("Light Up:3x3") == load("akari:3x3")


def test_a_run_opens_only_the_genre_that_it_needs():
    code = (
        "import sys; sys.addaudithook(lambda e, a: e == 'open' and print(a[0]));"
        "import satpuzzle; satpuzzle.count('slitherlink:1x1')"
    )
    opened = subprocess.check_output([sys.executable, "-c", code], text=True).split("\n")
    wanted = catalogue.GENRES / "slitherlink" / "rules.toml"
    assert [path for path in opened if path.endswith("rules.toml")] == [str(wanted)]
