"""subgraphs.py KIND SIDE: Graphillion's count on a square board, with its links row by row."""

import sys

from graphillion import GraphSet


def count(kind, side):
    side += kind == "loops"  # these run along the edges of the cells
    links = []
    for point in range(side * side):
        if (point + 1) % side:
            links.append((point, point + 1))
        if point < side * (side - 1):
            links.append((point, point + side))
    GraphSet.set_universe(links, traversal="as-is")
    if kind == "paths":
        return GraphSet.paths(0, side * side - 1).len()
    if kind == "trees":
        return GraphSet.trees(is_spanning=True).len()
    if kind == "sets":
        return GraphSet.induced_graphs().len() + side * side  # a single point has no link
    return GraphSet.cycles(is_hamilton=kind == "tours").len()


if __name__ == "__main__":
    GraphSet.omp_set_num_threads(1)
    print(count(sys.argv[1], int(sys.argv[2])))
