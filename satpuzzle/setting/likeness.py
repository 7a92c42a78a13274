"""What two boards share if one is the other turned, mirrored, or with its signs renamed."""

import math
from collections import Counter
from collections.abc import Hashable, Set
from itertools import combinations
from typing import Any

from satpuzzle.families.base import Puzzle
from satpuzzle.setting.boards import clueing_of


def likeness(board: Puzzle, answer: Set[Any]) -> Hashable:
    """For every two landmarks: their kinds, how far apart they are, and whether they are equal.

    No motion or renaming changes that. Boards that differ may share it, but very seldom.
    """
    landmarks = sorted(clueing_of(board).landmarks(answer), key=lambda landmark: landmark[0])
    pairs = Counter(
        (kind, its_kind, round(math.dist(at, its_place), 4), sign == its_sign)
        for (kind, at, sign), (its_kind, its_place, its_sign) in combinations(landmarks, 2)
    )
    return hash(frozenset(pairs.items()))
