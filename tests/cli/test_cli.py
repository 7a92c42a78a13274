import pytest

from satpuzzle.cli.app import app

pytestmark = pytest.mark.portable


@pytest.mark.parametrize(
    ("arguments", "status", "statuses"),
    [
        ("solve queens:4", 0, ["solved"]),
        ("solve queens:1..4", 1, ["solved", "none", "none", "solved"]),
        ("solve queens:4 missing.toml queens:3", 2, ["solved", "error", "none"]),
        ("count queens:3", 0, ["counted"]),
        ("count queens:4 --solver nonesuch", 2, ["error"]),
        ("count queens:4 --solver glucose4 --engine search", 2, ["error"]),
        ("count queens:4 --solver cadical195 --encoding native", 2, ["error"]),
        ("count queens:4 --total 3", 2, ["error"]),
        ("count queens:4 --jobs 0", 2, ["error"]),
        ("count queens:4 --timeout 0", 3, ["unknown"]),
        ("list queens:4", 0, ["solved", "solved", "counted"]),
        ("list queens:8 --limit 1", 0, ["solved", "stopped"]),
        ("unique queens:1 queens:4", 1, ["unique", "multiple"]),
        ("export queens:4", 2, ["error"]),
        ("export queens:4 -o nowhere/f.cnf", 2, ["error"]),
        ("export queens:4 -o f.cnf", 0, ["exported"]),
    ],
)
def test_statuses(cli, arguments, status, statuses):
    outcome = cli(f"{arguments} --json")
    assert (outcome.status, outcome.statuses) == (status, statuses)
    assert bool(outcome.err) == ("error" in statuses)


def test_the_keys_of_a_count(cli):
    (line,) = cli("count queens:6 --json").lines
    assert line.pop("seconds") >= 0
    engines = {"engine": "sat", "solver": "minisat22", "encoding": "pairwise"}
    reading = {"checked_by": "backtrack", "kind": "chess", "warnings": []}
    assert line == {"puzzle": "queens:6", "status": "counted", "count": "4", **engines, **reading}


def test_a_solid_has_layers_and_placements(cli):
    (line,) = cli("solve domino:1x1x2 --json").lines
    placements = [{"piece": "domino", "cells": [[0, 0, 0], [0, 0, 1]]}]
    assert line["solution"] == {"layers": [["D"], ["D"]], "placements": placements}


def test_a_bad_board_does_not_lose_the_others_in_its_file(cli):
    outcome = cli("unique - --json", "1.\n\n1..\n.x.\n\n.1.\n")
    assert outcome.statuses == ["unique", "error", "multiple"]
    assert outcome.err.startswith("error: standard input, line 4: ")


def test_two_solutions_are_shown_with_their_differences(cli):
    *_, captions, boards = cli("unique -", ".1.o\n").out.splitlines()
    assert captions.split()[:2] == ["one:", "another:"]
    assert sorted(boards.split()) == ["*1..", ".1*.", "x.x."]


def test_a_bfile(cli):
    assert cli("count queens:4..6 --bfile").out == "4 2\n5 10\n6 4\n"
    assert cli("count queens:4..6 --bfile --timeout 0")[:2] == (3, "# 4 is undecided\n")
    assert cli("count queens:4 --bfile").status == 2


def test_a_count_of_many_digits(cli):
    (line,) = cli("count - --json --rule minesweeper", ("." * 150 + "\n") * 100).lines
    assert (len(line["count"]), int(line["count"][-9:])) == (4516, pow(2, 15000, 10**9))


def test_a_range_is_exported_to_a_folder(cli, folder):
    assert cli("export queens:4..5 -o out").status == 0
    assert sorted(path.name for path in folder.glob("out/*")) == ["queens-4.cnf", "queens-5.cnf"]


def test_an_export_never_replaces_its_puzzle(cli, folder):
    (folder / "board").write_text("1.\n")
    assert cli("export board -o ./board").status == 2
    assert (folder / "board").read_text() == "1.\n"


@pytest.mark.parametrize("option", ["", "--json"])
@pytest.mark.parametrize("puzzle", ["queens:5", "soma:3x3x3", "l-tetromino:4x4"])
def test_verify_takes_what_solve_prints(cli, puzzle, option):
    assert cli(f"verify {puzzle} -", cli(f"solve {puzzle} {option}").out).status == 0


def test_names_cannot_drive_the_terminal(cli, folder):
    (folder / "[red]\x1b[2J").write_text("1.\n")
    assert cli("solve '[red]\x1b[2J'").out.startswith("[red]\\x1b[2J (Minesweeper, 1x2): solved")


@pytest.mark.parametrize("command", [command.name for command in app.registered_commands])
def test_help_has_examples(cli, command):
    assert f"satpuzzle {command} " in cli(f"{command} --help").out.partition("Examples:")[2]


def test_guessed_input_says_what_it_was_read_as(cli):
    assert "standard input (Minesweeper, 1x3, total 1):" in cli("count - --total 1", "1..\n").out
    assert "(equations, 2 variables in 1 relation)" in cli("count -", "a = b\n").out
    outcome = cli("count - --json", "1*.\n")
    (line,) = outcome.lines
    reading = [line[key] for key in ("kind", "rule", "read_as")]
    assert reading == ["clues", "minesweeper", "Minesweeper, 1x3"]
    outcome = cli("count - --json", "2x1:1a\n")
    assert outcome.err == f"warning: 2x1:1a: {outcome.lines[0]['warnings'][0]}\n"


@pytest.mark.parametrize(
    "command", ["verify - answer", "trace -", "compare - --encoding native", "export -", "best -"]
)
def test_every_command_warns(cli, folder, command):
    (folder / "answer").write_text(".*\n")
    assert cli(command, "2x1:1a\n").err.count("for another game, give --rule akari") == 1
