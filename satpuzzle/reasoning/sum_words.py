"""Steps that add and subtract clues, in words."""

from satpuzzle.reasoning.knowledge import Deduction
from satpuzzle.reasoning.narrator import Narrator, Told, capital
from satpuzzle.words import counted, listed


def tell_uniqueness(say: Narrator, step: Deduction) -> Told:
    ((index, left),), (first, *others) = step.left.items(), map(say.names, step.twins)
    twins = "; so do ".join([f"{first} stand alike in every clue", *others])
    among = f" among {counted(len(left.literals), 'cell')}" * any(step.values.values())
    bound = say.needs(index, left) + among if say.noun else f"{say.clues(step)} must hold"
    swapping = "They must agree, or swapping them would give a second solution"
    return f"{twins}. {swapping}. {say.so(step, bound)}", say.arithmetic(step, "as they agree")


def _combined(say: Narrator, step: Deduction, outcome: str) -> Told:
    premise = f"{say.clues(step)} combine into a rule that would fail otherwise"
    return say.so(step, premise), say.arithmetic(step, outcome)


def tell_subtraction(say: Narrator, step: Deduction) -> Told:
    if not say.noun:
        return _combined(say, step, "combined")
    (first, more), (second, fewer) = step.left.items()
    full, empty = ({u: v for u, v in step.values.items() if v == value} for value in (1, 0))
    needs, other = capital(say.needs(first, more)), say.book.sentence(second)
    shared = counted(len(more.literals) - len(full), "cell")
    if full:
        rest = f" The shared cells then use up {other}, so {say.words(empty)}." * bool(empty)
        allows = f"{other} allows only {fewer.low}{say.more(second, fewer)}"
        sentence = f"{needs}, and {allows} in the {shared} they share. So {say.words(full)}.{rest}"
    else:
        rest = f"That is all that {other} needs, so {say.words(empty)}."
        sentence = f"{needs}, from {shared} that {other} also sees. {rest}"
    return sentence, say.arithmetic(step, "the difference")


def tell_partition(say: Narrator, step: Deduction) -> Told:
    if not say.noun:
        return _combined(say, step, "the rest")
    *indices, total = step.statements
    needs, missing = [step.left[index].low for index in indices], step.left[total].low
    clues = listed(say.rules(indices)) if len(indices) <= 4 else f"these {len(indices)} clues"
    together = f"together they need {' + '.join(map(str, needs))} = {sum(needs)} of them"
    reason = (
        f"needs {counted(sum(needs), say.noun)}"
        if len(needs) == 1
        else f"share no cell, so {together}"
    )
    still = counted(missing, f"{say.noun} is", f"{say.noun}s are")
    rest = f"{missing - sum(needs) or 'none'} for the {counted(len(step.values), 'other cell')}"
    premise = (
        f"By the total, {still} still to be found. {capital(clues)} {reason}. That leaves {rest}"
    )
    return say.so(step, premise), say.arithmetic(step, "the rest")
