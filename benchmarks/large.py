"""The sweep beside a C++ frontier counter, and the large puzzles that have targets of their own."""

import json
import subprocess

import rows
from measure import side_by_side, verdict

SWEEPS = [
    ("tetrominoes", 10, ",copies=any", 1),
    ("domino", 22, "", 4),
    ("l-tromino", 18, "", 2),
]
"""Each with the words that the peer needs for its count."""

IN_SECONDS = [
    ("solve queens:1000", 6, 600),
    ("solve y-pentomino:30x30", 3, None),
    ("solve hexominoes:14x15", 1, None),
    ("best hanoi:12,pegs=4", 10, None),
    ("best knights:9,torus=true,goal=dominating", 10, None),
]
"""Each with the most seconds and megabytes."""

ONE_CORE = ["taskset", "-c", "0"]


def sweeps(ours):
    for pieces, side, keys, words in SWEEPS:
        flags = ["-O3", "-march=native", "-std=c++17", f"-DWORDS={words}"]
        subprocess.run(["c++", *flags, "-o", "frontier", rows.PEERS / "frontier.cpp"], check=True)
        arguments = f"count {pieces}:{side}x{side}{keys}"
        commands = {"peer": ["./frontier", pieces, str(side)], "two": ours(arguments)}
        peer, two, one = side_by_side(
            commands | {"one": ONE_CORE + ours(arguments)}, 60, 9
        ).values()
        if peer.output.strip() != json.loads(two.output)["count"]:
            raise SystemExit(f"{arguments}: the peer disagrees")
        most, ratio = 2 * peer.megabytes + 100, one.seconds / peer.seconds
        yield [
            f"`{arguments}`",
            f"{peer}, {peer.megabytes:.0f} MB",
            f"{one} ({ratio:.2f}x): {verdict(ratio <= 1.5)}",
            f"{two} ({two.seconds / peer.seconds:.2f}x): {verdict(two.seconds < peer.seconds)}",
            f"{two.megabytes:.0f} MB of {most:.0f}: {verdict(two.megabytes <= most)}",
        ]


def others(ours):
    strip = "pentominoes:5x{},copies=any"
    ratios = [
        ("count queens:16", ONE_CORE, "C", rows.plain_c("queens:16")["C"], 1 / 3),
        ("count pentominoes:6x10", [], "imports", rows.imports("")["imports"], 3.5),
        (
            f"count {strip.format('1..1000')}",
            [],
            "its last term",
            ours(f"count {strip.format(1000)}"),
            1.5,
        ),
    ]
    for arguments, prefix, name, peer, most in ratios:
        mine, theirs = side_by_side({"": prefix + ours(arguments), name: peer}, 60, 15).values()
        ratio = mine.seconds / theirs.seconds
        work = f"`{arguments}`" + ", on one core" * bool(prefix)
        target = f"{most:.2g}x: {verdict(ratio <= most)}"
        yield [work, mine, f"{mine.megabytes:.0f} MB", f"{name} {theirs} ({ratio:.2f}x)", target]
    for arguments, seconds, megabytes in IN_SECONDS:
        (mine,) = side_by_side({"": ours(arguments)}, 60, 10).values()
        met = mine.seconds <= seconds and mine.megabytes <= (megabytes or mine.megabytes)
        target = f"{seconds} s" + f", {megabytes} MB" * bool(megabytes)
        yield [f"`{arguments}`", mine, f"{mine.megabytes:.0f} MB", "", f"{target}: {verdict(met)}"]
