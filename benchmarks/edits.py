"""The verdict after one changed clue: from a `LiveSolver`, and from a fresh question."""

import random
import resource
import statistics
import time

from measure import verdict

import satpuzzle

BOARDS = {"killer-sudoku:9x9": "total", "slitherlink:10x10": "clue", "nurikabe:10x10": "clue"}
"""Each with the kind of clue that is changed."""
SEEDS = 3
EDITS = 40  # of each board


def edited(puzzle, kind, chance):
    """One clue is taken away, or made one more or less."""
    place, value = chance.choice(sorted(puzzle.board.clues[kind].items()))
    other = chance.choice([None, value + 1 if value < 3 else value - 1])
    return puzzle.changed(**{kind: {place: other}})


def timed(ask, puzzle):
    start = time.perf_counter()
    status = ask(puzzle.changed()).status  # a copy, so that no question gains from another's
    return time.perf_counter() - start, status


def verdicts():
    for name, kind in BOARDS.items():
        chance, rounds = random.Random(1), []
        for seed in range(1, SEEDS + 1):
            puzzle, live = next(satpuzzle.generate(name, seed=seed)).puzzle, satpuzzle.LiveSolver()
            live.unique(puzzle)
            ways = live.unique, satpuzzle.unique, bare
            for _ in range(EDITS):
                board = edited(puzzle, kind, chance)
                seconds, statuses = zip(*(timed(ask, board) for ask in ways))
                if len(set(statuses)) > 1:
                    raise SystemExit(f"{name}: the verdicts differ")
                rounds.append(seconds)
        kept, *others = map(statistics.median, zip(*rounds))
        fresh = [f"{1000 * other:.0f} ms ({other / kept:.0f}x)" for other in others]
        yield [
            f"`{name}`",
            f"{1000 * kept:.1f} ms",
            *fresh,
            f"10: {verdict(others[0] >= 10 * kept)}",
        ]


def bare(puzzle):
    return satpuzzle.unique(puzzle, check=False, why=False)


def memory(name="killer-sudoku:6x6", boards=100_000):
    """The peak of this process, as one solver answers a walk of edits."""
    puzzle, live = next(satpuzzle.generate(name, seed=1)).puzzle, satpuzzle.LiveSolver()
    chance, peaks = random.Random(1), []
    for number in range(1, boards + 1):
        live.unique(edited(edited(puzzle, "total", chance), "total", chance))
        if number in (boards // 100, boards // 10, boards):
            peaks.append(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    yield [f"`{name}`", *peaks]
