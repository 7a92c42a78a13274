"""The lattices. A new one is a file that fills `Lattice`, and an entry here."""

from satpuzzle.geometry.lattice import Lattice
from satpuzzle.geometry.lattices.hexagon import Hexagons
from satpuzzle.geometry.lattices.square import Squares
from satpuzzle.geometry.lattices.triangle import Triangles

SQUARE = Squares()
LATTICES: dict[str, Lattice] = {x.name: x for x in (SQUARE, Hexagons(), Triangles())}
