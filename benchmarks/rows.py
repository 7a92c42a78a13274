"""What is measured, beside what, and the targets."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import workloads

import satpuzzle

PEERS = Path(__file__).parent.resolve() / "peers"


class Row(NamedTuple):
    arguments: str
    peers: Callable[[str], dict[str, list]]
    """The other commands, from the puzzle's name."""
    target: float | dict[str, float] | None = None
    """Each peer's time over ours is to be at least this."""
    puzzle: Callable[..., str] | None = None
    cap: float = 30
    seeds: int = 0
    """If given, `puzzle` takes a seed, and the row is the median of so many."""

    def made(self):
        """The arguments, once the puzzle's file is written; with seeds, for each of them."""
        if self.seeds:
            return [self.arguments.format(self.puzzle(seed + 1)) for seed in range(self.seeds)]
        return [self.arguments.format(self.puzzle()) if self.puzzle else self.arguments]


def tools(*names):
    def commands(puzzle):
        models = workloads.models_file(puzzle)
        return {name: [sys.executable, PEERS / "solve_with.py", name, models] for name in names}

    return commands


def imports(_):
    return {"imports": [sys.executable, "-c", "import typer, pysat.solvers"]}


def plain_c(puzzle):
    subprocess.run(["cc", "-O3", "-march=native", "-o", "queens", PEERS / "queens.c"], check=True)
    return {"C": ["./queens", puzzle.partition(":")[2]]}


def ganak(puzzle):
    satpuzzle.export(puzzle, "formula.cnf")
    return {"Ganak": [sys.executable, PEERS / "ganak.py", "formula.cnf"]}


def cpsat_best(puzzle):
    tool = "cpsat_fewest" if "dominating" in puzzle else "cpsat_most"
    return {"CP-SAT": tools(tool)(f"{puzzle},count=any")[tool]}


def cpsat_genre(book):
    return {"cpsat_genres": [sys.executable, PEERS / "cpsat_genres.py", book]}


def qqwing(book):
    command = f"grep -v rule {book} | qqwing --solve --count-solutions | grep -o unique"
    return {"qqwing": ["sh", "-c", command]}


def xcover_colours(path):
    return {"xcover": [sys.executable, PEERS / "xcover_colours.py", path]}


def nothing(_):
    return {}


EXACT_COVER = tools("xcover", "miniexact")
SOLVERS = tools("textbook", "clingo", "cpsat")
AHEAD = {"textbook": 4, "clingo": 1, "cpsat": 1}

BESIDE_PEERS = [
    Row("solve queens:8", imports, 1 / 2),
    Row("solve queens:300", nothing),
    Row("solve y-pentomino:15x15", nothing),
    Row("unique {}", tools("cpsat_unique"), 5, workloads.clue_boards),
    Row("unique {} --no-check", tools("cpsat_unique"), None, workloads.clue_boards),
    *(
        Row("unique {} --jobs 1", cpsat_genre, 1.5, partial(workloads.book, rule), cap=60)
        for rule in ("sudoku", "nonogram", "slitherlink")
    ),
    Row("unique {} --jobs 1", qqwing, 1 / 4, partial(workloads.sudokus, 2000)),
    Row("count pentominoes:6x10", EXACT_COVER, 6),
    Row("count queens:15", EXACT_COVER, 3),
    Row("count queens:16", EXACT_COVER, 15, cap=25),
    Row("count queens:16 --jobs 2", plain_c, 1),
    Row("count pentominoes:3x4x5", EXACT_COVER, 50, cap=90),
    Row("count y-pentomino:5x5x5", EXACT_COVER, 100, cap=140),
    Row("count {}", EXACT_COVER, 10, workloads.irregular_board),
    Row("count {}", EXACT_COVER, 10, workloads.irregular_solid, cap=40),
    Row("count hexiamonds:6x6 --jobs 1", tools("xcover"), 5),
    Row("count {} --jobs 1", xcover_colours, 5, workloads.word_rectangles, cap=60),
    Row("count {} --jobs 1", xcover_colours, None, workloads.edge_matching),
    Row("count y-pentomino:10x30", ganak, cap=10),
    Row("count domino:16x16", ganak, cap=10),
    Row("count {}", imports, 1 / 10, workloads.expert_position),
    Row("best queens:9,goal=dominating", cpsat_best, 1, cap=10),
    Row("best knights:10", cpsat_best, 1),
    Row("explain {}", imports, 1 / 20, workloads.expert_position, seeds=7),
    Row("odds {}", imports, 1 / 20, workloads.expert_position, seeds=7),
    *(
        Row(f"generate minesweeper:9x9 --grade {grade} --seed {{}}", imports, 1 / 20, str, seeds=7)
        for grade in ("easy", "medium", "hard", "expert")
    ),
    Row("count queens:13 --engine sat", SOLVERS, AHEAD, cap=10),
    Row("count pentominoes:3x20 --engine sat", SOLVERS, AHEAD, cap=10),
    Row("count y-pentomino:10x15 --engine sat", SOLVERS, AHEAD, cap=10),
]


def own_options():
    """Commands; options to set beside the defaults; and the most that the defaults may take, as a
    factor and further seconds, of the best of those."""
    fixed = [
        f"--solver {solver} --encoding {encoding}"
        for solver in ("minisat22", "glucose4", "cadical195")
        for encoding in ("seqcounter", "totalizer", "kmtotalizer")
    ]
    yield f"unique {workloads.tight_totals()}", [*fixed, "--encoding native"], 3, 0
    yield f"unique {workloads.clue_boards()}", ["--no-check"], 2, 0
    yield "unique boards.txt", ["--jobs 1"], 1, 0
    yield "count domino:6 --up-to-symmetry", ["--no-check"], 1, 0.1
    yield "solve pentominoes:6x10", ["--no-check"], 1, 0.1


def growth():
    """Pairs of commands, of which the second has ten times the cells."""
    small, large = workloads.mosaic(100, 100), workloads.mosaic(100, 1000)
    yield "count domino:8x100", "count domino:8x1000"
    yield f"export {small} -o formula.cnf", f"export {large} -o formula.cnf"
    yield f"unique {small}", f"unique {large}"
    yield tuple(f"unique {workloads.sudokus(boards)} --jobs 1" for boards in (2000, 20_000))
