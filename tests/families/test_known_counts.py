"""Published counts, and the examples."""

import pytest
from conftest import ROOT

import satpuzzle
from satpuzzle.families.tiling import catalogue
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.geometry.shapes import Form

PUBLISHED = {
    "queens:12": 14200,  # OEIS A000170
    "queens:11,torus=true": 88,  # A051906
    "amazons:11": 44,  # A051223
    "bishops:5": 3368,  # A002465
    "kings:6,count=9": 3600,  # A018807
    "knights:5,count=6": 13384,  # A244081
    "rooks:6": 720,
    "domino:6x6": 6728,  # A004003
    "tetrominoes:4x4,copies=any": 117,  # A230031
    "y-pentomino:10x10": 350,  # A247118
    "y-pentomino:10x15": 8954,
    "pentominoes:3x20": 8,
    "pentominoes:2x3x10": 96,
    "soma:3x3x3": 11520,
    "l-tetromino:2x4,flip=false": 1,
    "hexiamonds:6x6": 624,  # Polyform Puzzler
    "tetrahexes:4x7": 18,
    "tetrahexes:7,shape=triangle": 0,
    "lozenge:2,shape=hexagon": 20,  # A008793
    "lozenge:2x3x4,shape=hexagon": 490,  # MacMahon's formula
    "dihex:4x4": 56,  # A401988
    "domino:4x4,torus=true": 272,  # A335586
    "domino:4x6,cylinder=true": 725,  # A028477
}
FILES = set((ROOT / "examples").glob("*.*"))
PEACEABLE = ROOT / "examples" / "peaceable-queens.toml"
TOURS = ROOT / "examples" / "tours.toml"  # a genre, which the manual counts
EXAMPLES = {
    "anti-knight-sudoku.toml": 1,
    "chequered-square.toml": 2,
    "hexagonal-minesweeper.txt": 1,
    "jigsaw-sudoku.txt": 1,
    "mines-apart.toml": 1,
    "mines-by-row.toml": 1,
    "queens-and-knights.toml": 176,
    "ambiguous.txt": 2,
    "aztec-diamond.toml": 1024,
    "aztec-diamond-12.toml": 2 ** (12 * 13 // 2),
    "calendar.toml": 59787,
    "v-shapes.toml": 27113499756815453390209194139146764,  # benchmarks/new_terms.py confirms it
    "five-queens.toml": 4860,
    "knapsack.eq": 19,
    "knights-and-knaves.eq": 1,
    "reves-puzzle.toml": 22,
    "langford-3.dlx": 2,
    "pigeonhole.cnf": 0,
    "golomb-trominoes.toml": 1424,
    "mosaic-heart.txt": 1,
    "mutilated-chessboard.toml": 0,
    "nauck-1850.toml": 2,
    "queens-off-the-diagonals.toml": 12,
    "scott-1958.toml": 520,
    "slothouber-graatsma.toml": 8,
    "soma-cube.toml": 11520,
    "tentaizu.txt": 1,
    "variant-sudoku.txt": 1,
    "tetromino-tray.toml": 32,
    "three-mines.txt": 1,
    "y-rectangle.toml": 5,
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_count(name):
    assert satpuzzle.count(name, check=False).count == PUBLISHED[name]


@pytest.mark.portable
@pytest.mark.parametrize("path", sorted(FILES - {PEACEABLE, TOURS}), ids=lambda p: p.name)
def test_example(path):
    assert satpuzzle.count(path).count == EXAMPLES[path.name]


@pytest.mark.parametrize(
    ("size", "most"), [(5, 4), (6, 5), pytest.param(7, 7, marks=pytest.mark.slow)]
)
def test_peaceable_queens(size, most):
    """OEIS A250000."""
    assert satpuzzle.best(f"{PEACEABLE}:{size}").optimum == most


@pytest.mark.parametrize(
    ("name", "dimensions", "flip", "shapes", "orientations"),
    [
        ("trominoes", 2, True, 2, 6),  # A000105 and A001168
        ("tetrominoes", 2, True, 5, 19),
        ("pentominoes", 2, True, 12, 63),
        ("one-sided-pentominoes", 2, False, 18, 63),
        ("hexominoes", 2, True, 35, 216),
        ("tetracubes", 3, False, 8, 86),  # A000162 and A001931
    ],
)
def test_a_set_has_each_shape_once(name, dimensions, flip, shapes, orientations):
    members = catalogue.built_in(name)
    forms = [
        x for piece in members for x in SQUARE.forms(Form(piece.shape), dimensions, True, flip)
    ]
    assert (len(members), len(forms), len(set(forms))) == (shapes, orientations, orientations)


def test_pieces_of_one_shape_and_two_names_are_different():
    pieces = {"domino": 2, "twin": "##"}
    assert satpuzzle.count(satpuzzle.Tiling("2x3", pieces)).count == 9


def test_without_rotation_a_flip_is_left_to_right():
    puzzle = satpuzzle.Tiling("2x2", {"hook": "##\n#"}, rotate=False, flip=True, gaps=True)
    assert {str(solution) for solution in satpuzzle.solutions(puzzle)} == {"AA\nA+", "AA\n+A"}


CLASSES = {
    "queens:10": 92,  # A002562
    "queens:12": 1787,
    "queens:6,goal=dominating,count=3": 1,
    "domino:2x2": 1,
    "domino:4x4": 9,
    "domino:6x6": 930,
    "pentominoes:3x20": 2,
    "pentominoes:6x10": 2339,
    "soma:3x3x3": 240,
    "hexiamonds:6x6": 156,
    "lozenge:3,shape=hexagon": 113,  # A066931
}
TOO_MANY_TO_LIST = {
    "domino:12x12": 53060477521960000,  # A004003
    "tetrominoes:6x6,copies=any": 178939,  # A230031
    "lozenge:6,shape=hexagon": 1478619421136,  # A008793
    "domino:6x6,torus=true": 90176,  # A335586
    "bishops:8": 22522960,  # A002465
    "kings:8,count=16": 281571,  # A018807
}


@pytest.mark.parametrize("name", CLASSES)
def test_published_count_up_to_symmetry(name):
    assert satpuzzle.count(name, up_to_symmetry=True).count == CLASSES[name]


@pytest.mark.parametrize("name", TOO_MANY_TO_LIST)
def test_published_count_by_the_sweep(name):
    assert satpuzzle.count(name, engine="sweep").count == TOO_MANY_TO_LIST[name]
