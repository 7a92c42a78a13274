"""Every length of a strip as one model, in which the strip may end before any of its slices."""

from collections.abc import Sequence
from itertools import chain

from satpuzzle.model import Constraint, Model


def with_any_end(
    model: Model, slices: Sequence[Sequence[Constraint]]
) -> tuple[Model, dict[int, int]]:
    """The model, and a tally whose sum is the number of slices that a solution leaves off.

    `slices` has an at-most-one for each cell, over the variables that use it. They come in addition
    to the model's constraints, and its variables must follow the order of the slices. A slice is
    in the strip, or the first one past its end, or a later one. Either of the last two fills it.
    """
    number, done, firsts = [0] * (model.size + 1), 0, []
    for index, cells in enumerate(slices):
        firsts.append(done + 3 * index + 1)
        last = max(done, max(chain.from_iterable(cell.literals for cell in cells), default=0))
        number[done + 1 : last + 1] = range(firsts[-1] + 3, firsts[-1] + 3 + last - done)
        done = last
    constraints, tally = [c.renumbered(number) for c in model.constraints], {}
    for index, (inside, cells) in enumerate(zip(firsts, slices)):
        end, later = inside + 1, inside + 2
        tally[end] = len(slices) - index
        constraints.append(Constraint((inside, end, later), 1, 1))
        follows = (
            Constraint((firsts[index - 1], later), 1, 1) if index else Constraint((later,), 0, 0)
        )
        constraints.append(follows)
        constraints += [
            Constraint((*cell.renumbered(number).literals, end, later), cell.low, 1)
            for cell in cells
        ]
    return Model(model.size + 3 * len(slices), constraints), tally
