"""XOR lines as plain clauses."""

from collections.abc import Iterable
from itertools import product

from satpuzzle.families.cnf.syntax import Clause

AT_ONCE = 4  # literals, whose parity takes 8 clauses


def parity_clauses(parities: Iterable[Clause], variables: int) -> tuple[list[Clause], int]:
    """The clauses, and the number of variables with the helpers that they add.

    A helper is the parity of three literals, so it is determined and adds no models.
    """
    clauses: list[Clause] = []
    for parity in parities:
        literals = list(parity)
        while len(literals) > AT_ONCE:
            variables += 1
            clauses += _odd([*literals[1 - AT_ONCE :], -variables])
            literals[1 - AT_ONCE :] = [variables]
        clauses += _odd(literals)
    return clauses, variables


def _odd(literals: list[int]) -> list[Clause]:
    """A clause against each way in which an even number of the literals hold."""
    even = (signs for signs in product((1, -1), repeat=len(literals)) if signs.count(-1) % 2 == 0)
    return [tuple(sign * literal for sign, literal in zip(signs, literals)) for signs in even]
