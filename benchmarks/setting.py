"""`generate` beside Simon Tatham's generators, and `difficulty` beside his levels."""

import json
import os
import shutil
import statistics
import subprocess

from measure import side_by_side, verdict

BATCH, FEW = 20, 4  # boards, beside his generator and alone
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
}
"""Each with his game and its parameters."""

LEVELS = {
    "solo": ("sudoku", [f"3x3d{level}" for level in "tbiaeu"]),
    "lightup": ("akari", [f"10x10b20s2d{level}" for level in "012"]),
    "towers": ("skyscrapers", [f"6d{level}" for level in "ehxu"]),
}


def his(game, parameters, number=1):
    program = shutil.which(f"sgt-{game}", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    return [program, "--generate", str(number), parameters]


def generators(ours):
    """A batch on one core, in turns with his generator."""
    for name, peer in USUAL.items():
        order = f"generate {name} --seed 1 --jobs 1 -n {BATCH if peer else FEW}"
        commands = {"ours": ours(order)} | (
            {"his": his(peer[0], f"{peer[1]}#1", BATCH)} if peer else {}
        )
        mine, *theirs = side_by_side(commands, 120).values()
        each = f"{mine.seconds / (BATCH if peer else FEW):.2f} s"
        ratio = mine.seconds / theirs[0].seconds if peer else 0
        beside = (
            [f"{peer[0]} {theirs[0].seconds / BATCH:.3f} s", f"{ratio:.0f}x"] if peer else ["", ""]
        )
        yield [f"`{name}`", each, *beside, f"50x: {verdict(ratio <= 50)}" * bool(peer)]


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
