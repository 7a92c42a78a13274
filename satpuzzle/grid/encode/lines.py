"""Runs along a line."""

from collections.abc import Sequence

from satpuzzle.connectivity import FALSE, TRUE
from satpuzzle.grid.encode.circuit import Circuit


def require_runs(circuit: Circuit, cells: Sequence[int], lengths: Sequence[int]) -> None:
    """Each run lies some way past its earliest start, and no less far than the run before it.

    `moved[k]` says that a run lies at least k cells past its earliest start.
    """
    slack = len(cells) + 1 - sum(lengths) - len(lengths)
    if slack < 0:
        circuit.clause()
        return
    start, before = 0, [TRUE] + [FALSE] * (slack + 1)
    for length in [*lengths, 0]:  # the last stands for the end of the line
        moved = [TRUE, *[circuit.fresh() if length else TRUE for _ in range(slack)], FALSE]
        for k in range(slack + 1):
            circuit.clause(-moved[k + 1], moved[k])
            circuit.clause(-before[k], moved[k])
            if 0 <= start + k - 1 < len(cells):  # the gap before this run
                circuit.clause(before[k + 1] if start else FALSE, -moved[k], -cells[start + k - 1])
        for offset in range(slack + length if length else 0):
            is_past, has_passed = (
                moved[min(offset + 1, slack + 1)],
                moved[max(offset + 1 - length, 0)],
            )
            circuit.clause(is_past, -has_passed, cells[start + offset])
        start, before = start + length + 1, moved
