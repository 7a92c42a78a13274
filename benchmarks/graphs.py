"""Loops, paths and connected shapes beside Graphillion."""

import json
import sys
from pathlib import Path

from large import ONE_CORE
from measure import side_by_side, verdict
from rows import PEERS

GENRES = {
    "loops": ("edges", "loop(x)"),
    "paths": ("links", "path(x, cells[0], cells[-1])"),
    "tours": ("links", "loop(x)", "all(degree(c, x) == 2 for c in cells)"),
    "trees": ("links", "connected(x, cells)", "acyclic(x)"),
    "sets": ("cells", "connected(x)", "any(x)"),
}
SIDES = {"loops": 12, "paths": 13, "tours": 14, "trees": 10, "sets": 10}

LONGER = {"loops": 14, "paths": 15, "tours": 16, "trees": 11, "sets": 14}


def genre_file(path, on, *rules):
    tables = "".join(f'[[rules]]\nsay = "it holds"\nholds = "{rule}"\n' for rule in rules)
    Path(path).write_text(f'kind = "genre"\n[answer]\nx = {{ on = "{on}" }}\n{tables}')
    return path


def beside_graphillion(ours):
    for kind, side in SIDES.items():
        command = ours(f"count {genre_file(f'{kind}.toml', *GENRES[kind])}:{side}x{side}")
        theirs = [*ONE_CORE, sys.executable, PEERS / "subgraphs.py", kind, str(side)]
        commands = {"peer": theirs, "one": ONE_CORE + command, "two": command}
        peer, one, two = side_by_side(commands, 120).values()
        if peer.output.strip() != json.loads(two.output)["count"]:
            raise SystemExit(f"{kind}: the peer disagrees")
        lead, gain = peer.seconds / one.seconds, one.seconds / two.seconds
        longer = ours(f"count {kind}.toml:{LONGER[kind]}x{LONGER[kind]}")
        alone, both = side_by_side({"one": ONE_CORE + longer, "two": longer}, 120).values()
        is_met = lead >= 3 and one.megabytes <= peer.megabytes
        yield [
            f"{kind}, {side}x{side}",
            f"{peer}, {peer.megabytes:.0f} MB",
            f"{one} ({lead:.1f}x), {one.megabytes:.0f} MB: {verdict(is_met)}",
            f"{two} ({gain:.2f}x): {verdict(gain >= 1.5)}",
            f"{LONGER[kind]}x{LONGER[kind]}: {both} ({alone.seconds / both.seconds:.2f}x)",
        ]
