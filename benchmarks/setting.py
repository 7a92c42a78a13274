"""`generate` beside Simon Tatham's generators, and `difficulty` beside his levels."""

import json
import os
import shutil
import statistics
import subprocess

import rows
from measure import once, verdict

SEEDS = 7
BOARDS_A_LEVEL = 12
USUAL = {
    "sudoku:9x9": ("solo", "3x3di"),
    "region-queens:8x8": None,
    "akari:10x10": ("lightup", "10x10b20s2d1"),
    "slitherlink:7x7": ("loopy", "7x7t0dh"),
    "binairo:10x10": ("unruly", "10x10udn"),
    "fillomino:10x10": ("filling", "10x10"),
    "heyawake:10x10": None,
    "hitori:8x8": ("singles", "8x8dk"),
    "kakuro:8x8": None,
    "killer-sudoku:9x9": ("solo", "3x3k"),
    "kuromasu:9x9": ("range", "9x9"),
    "lits:10x10": None,
    "masyu:10x10": ("pearl", "10x10dt"),
    "nonogram:15x15": ("pattern", "15x15"),
    "norinori:10x10": None,
    "nurikabe:10x10": None,
    "shikaku:10x10": ("rect", "10x10"),
    "skyscrapers:6x6": ("towers", "6dh"),
    "star-battle:10x10,stars=2": None,
    "tents:10x10": ("tents", "10x10dt"),
    "yajilin:10x10": None,
    "queens:8": None,
    "pentominoes:6x10": None,
}
"""Each with his game and its parameters. The first four have a target beside the imports."""

LEVELS = {
    "solo": ("sudoku", [f"3x3d{level}" for level in "tbiaeu"]),
    "lightup": ("akari", [f"10x10b20s2d{level}" for level in "012"]),
    "towers": ("skyscrapers", [f"6d{level}" for level in "ehxu"]),
}


def his(game, parameters, number=1):
    program = shutil.which(f"sgt-{game}", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    return [program, "--generate", str(number), parameters]


def generators(ours):
    """Each seed is run once, in turns with the imports and with his generator."""
    for index, (name, peer) in enumerate(USUAL.items()):
        mine, bare, theirs = [], [], []
        for seed in range(1, SEEDS + 1):
            mine.append(once(ours(f"generate {name} --seed {seed} --jobs 1 --timeout 99"), 60))
            bare.append(once(rows.imports("")["imports"], 60))
            theirs += [once(his(peer[0], f"{peer[1]}#{seed}"), 60)] if peer else []
        median = statistics.median_low(mine)
        ratio = median.seconds / statistics.median_low(bare).seconds
        target = (
            f"30x: {verdict(ratio < 30)}" if index < 4 else f"30 s: {verdict(median.seconds < 30)}"
        )
        beside = f"{peer[0]} {statistics.median_low(theirs)}" if peer else ""
        yield [f"`{name}`", median, max(mine), f"{ratio:.0f}x", beside, target]


def correlations(ours):
    for game, (rule, levels) in LEVELS.items():
        ranks, difficulties = [], []
        for rank, level in enumerate(levels):
            ids = subprocess.check_output(his(game, f"{level}#1", BOARDS_A_LEVEL))
            lines = subprocess.check_output(
                ours(f"explain - --rule {rule}"), input=ids
            ).splitlines()
            difficulties += [json.loads(line)["difficulty"] for line in lines]
            ranks += [rank] * len(lines)
        rho = statistics.correlation(ranked(ranks), ranked(difficulties))
        yield [game, len(levels), len(ranks), f"{rho:.2f}", f"0.8: {verdict(rho >= 0.8)}"]


def ranked(values):
    """Equal values share the mean of their places."""
    in_order = sorted(values)
    return [in_order.index(value) + in_order.count(value) / 2 for value in values]
