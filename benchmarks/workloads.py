"""The benchmark's puzzles, made from fixed seeds, and the same puzzles in the peers' terms."""

import json
import random
import shutil
from collections import Counter
from itertools import chain, product
from pathlib import Path

import satpuzzle
from satpuzzle.families import family_of
from satpuzzle.watch import Watch

BOARDS = Path(__file__).parent.resolve() / "boards"


def models_file(source):
    """Peers are handed the finished model, while satpuzzle's time includes building it."""
    path = Path(f"{source}.json".replace(":", "-"))
    models = [family_of(p).encode(p, Watch()).model for p in satpuzzle.load_all(source)]
    path.write_text(json.dumps([[m.size, [c[:3] for c in m.constraints]] for m in models]))
    return str(path)


def hidden_layout(chance, rows, columns, objects):
    """The objects, and how many lie in the 3x3 block around each cell."""
    cells = list(product(range(rows), range(columns)))
    layout = set(chance.sample(cells, objects))
    return layout, {cell: len(layout.intersection(block(cell))) for cell in cells}


def block(cell):
    return [(cell[0] + down, cell[1] + across) for down, across in product((-1, 0, 1), repeat=2)]


def drawn(rows, columns, clues):
    lines = ("".join(str(clues.get((r, c), ".")) for c in range(columns)) for r in range(rows))
    return "\n".join(lines)


def clue_boards():
    """300 Minesweeper boards from 5x5 to 17x17, with clues added until one solution is left."""
    chance, boards = random.Random(1), []
    while len(boards) < 300:
        side = chance.choice([5, 8, 10, 10, 12, 14, 17])
        if board := unique_board(chance, side, side * side // 4):
            boards.append(f"total: {board.total}\n{board.board}\n")
    Path("boards.txt").write_text("\n".join(boards))
    return "boards.txt"


def book(rule):
    """Boards of a genre that have one solution each."""
    return shutil.copy(BOARDS / f"{rule}.txt", f"{rule}.txt")


def sudokus(number):
    """Those of our book, with their digits, bands, stacks, rows and columns shuffled."""
    chance, lines = random.Random(1), ["rule: sudoku"]
    boards = (BOARDS / "sudoku.txt").read_text().splitlines()[1:]

    def order():
        return [
            3 * band + x for band in chance.sample(range(3), 3) for x in chance.sample(range(3), 3)
        ]

    for board in chance.choices(boards, k=number):
        names = dict(zip("123456789", chance.sample("123456789", 9)))
        lines.append(
            "".join(names.get(board[9 * r + c], ".") for r, c in product(order(), order()))
        )
    Path(f"sudokus-{number}.txt").write_text("\n".join(lines))
    return f"sudokus-{number}.txt"


def unique_board(chance, side, objects):
    layout, numbers = hidden_layout(chance, side, side, objects)
    empty = sorted(numbers.keys() - layout)
    clues = {cell: numbers[cell] for cell in chance.sample(empty, len(empty) // 2)}
    while True:
        board = satpuzzle.Clues(drawn(side, side, clues), objects)
        result = satpuzzle.unique(board, check=False)
        if result:
            return board
        one, other = result.solutions
        cell = chance.choice(sorted(one.differences(other)))
        telling = [c for c in block(cell) if c in numbers and c not in layout and c not in clues]
        if not telling:
            return None
        cell = chance.choice(telling)
        clues[cell] = numbers[cell]


def tight_totals():
    """Ten 10x10 boards with 14 clues, each with a total that is one too few for its clues."""
    chance, boards = random.Random(1), []
    for _ in range(10):
        layout, numbers = hidden_layout(chance, 10, 10, 30)
        clues = {cell: numbers[cell] for cell in chance.sample(sorted(numbers.keys() - layout), 14)}
        board = satpuzzle.Clues(drawn(10, 10, clues))
        boards.append(f"total: {satpuzzle.best(board).optimum - 1}\n{board.text}\n")
    Path("tight.txt").write_text("\n".join(boards))
    return "tight.txt"


def irregular_board():
    """A chessboard less two cells at one corner and one at two others, which has no symmetry."""
    return pentomino_board("irregular.toml", ["..######", *["########"] * 6, ".######."])


def irregular_solid():
    """A 3x3x7 box less three cubes, which has no symmetry either."""
    whole = [*["#######"] * 3, ""]
    return pentomino_board("solid.toml", [*whole, *whole, ".######", "#######", "#####.."])


def pentomino_board(name, rows):
    Path(name).write_text(f'kind = "tiling"\nboard = {json.dumps(rows)}\npieces.pentominoes = 1\n')
    return name


def expert_position(seed=1):
    """16x30 with 99 mines, after safe clicks at random have opened half of the board."""
    chance = random.Random(seed)
    layout, numbers = hidden_layout(chance, 16, 30, 99)
    opened = {}
    while len(opened) < 240:
        clicks = [chance.choice(sorted(numbers.keys() - layout))]
        while clicks:
            if (cell := clicks.pop()) in numbers and cell not in opened:
                opened[cell] = numbers[cell]
                clicks += [] if numbers[cell] else block(cell)
    Path(f"expert-{seed}.txt").write_text(f"total: 99\n{drawn(16, 30, opened)}\n")
    return f"expert-{seed}.txt"


def mosaic(rows, columns):
    """Blocks of 3x3 make the picture, and nine cells in ten have a clue."""
    chance = random.Random(1)
    blocks, _ = hidden_layout(chance, rows // 3 + 1, columns // 3 + 1, rows * columns // 18)
    cells = list(product(range(rows), range(columns)))
    filled = {(row, column) for row, column in cells if (row // 3, column // 3) in blocks}
    clues = {c: len(filled.intersection(block(c))) for c in cells if chance.random() < 0.9}
    path = Path(f"mosaic-{rows}x{columns}.txt")
    path.write_text(f"rule: mosaic\n{drawn(rows, columns, clues)}\n")
    return str(path)


def word_rectangles(rows=4, columns=5, words=(400, 1000)):
    """Fill a grid so that each row and each column is a different one of some random words."""
    chance = random.Random(1)
    cells = [[f"r{r}c{c}" for c in range(columns)] for r in range(rows)]
    slots = {f"across{r}": row for r, row in enumerate(cells)}
    slots |= {f"down{c}": column for c, column in enumerate(zip(*cells))}
    letters, weights = "etaoinshrdlucmfw", range(16, 0, -1)
    lexicon = {
        length: sorted({"".join(chance.choices(letters, weights, k=length)) for _ in range(number)})
        for length, number in zip((rows, columns), words)
    }
    lines = [" ".join([*slots, "|", *chain(*cells), *chain(*lexicon.values())])]
    for slot, along in slots.items():
        for word in lexicon[len(along)]:
            lines.append(" ".join([slot, word, *map("{}:{}".format, along, word)]))
    Path("words.dlx").write_text("\n".join(lines))
    return "words.dlx"


def edge_matching(side=7, colours=7):
    """Square tiles, cut from a random layout, go back so that touching sides have one colour."""
    chance, cells = random.Random(1), list(product(range(side), repeat=2))

    def sides(r, c):
        return f"h{r}.{c}", f"v{r}.{c + 1}", f"h{r + 1}.{c}", f"v{r}.{c}"

    uses = Counter(edge for cell in cells for edge in sides(*cell))
    paint = {edge: chance.randint(1, colours) * (n == 2) for edge, n in uses.items()}
    inner = [edge for edge in paint if paint[edge]]
    lines = [" ".join([*(f"{x}{r}.{c}" for x in "ct" for r, c in cells), "|", *inner])]
    for (r, c), tile in product(cells, cells):
        own = [paint[edge] for edge in sides(*tile)]
        for turned in sorted({(*own[n:], *own[:n]) for n in range(4)}):
            if all(bool(x) == bool(paint[edge]) for edge, x in zip(sides(r, c), turned)):
                shown = [f"{edge}:{x}" for edge, x in zip(sides(r, c), turned) if x]
                lines.append(" ".join([f"c{r}.{c}", "t{}.{}".format(*tile), *shown]))
    Path("edges.dlx").write_text("\n".join(lines))
    return "edges.dlx"
