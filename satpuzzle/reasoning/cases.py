"""Why a few rules leave no choice: the cases, each followed until a rule breaks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from satpuzzle.engines.propagation import Values
from satpuzzle.reasoning.knowledge import Deduction
from satpuzzle.reasoning.narrator import Narrator
from satpuzzle.reasoning.trail import Trail

MOST_CASES = 16
DEEPEST = 12
LOOKED_AT = 14  # unknowns, for one that ends a case at once

Case = tuple[Values, int | None]
"""What is supposed, in order, and the rule that then breaks if a single one can be blamed."""


def _cases(trail: Trail, supposed: Values, unknowns: Sequence[int]) -> Iterator[Case]:
    """Between them they cover every way to go on."""
    uses = Counter({unknown: len(trail.uses[unknown]) for unknown in unknowns})
    busiest = [unknown for unknown, _ in uses.most_common()]

    def ending(unknown: int, value: int) -> tuple[bool, int | None]:
        trail.assign(unknown, value)
        if (cause := trail.run()) is None:
            return False, None
        behind = trail.cone(trail.grounds(cause)) if cause.rule is None else []
        return True, next(trail.rules_of(behind), cause.rule)

    def ends_at_once(unknown: int) -> int:
        time, ends = len(trail.trail), 0
        for value in 1, 0:
            ends += ending(unknown, value)[0]
            trail.back_to(time)
        return ends

    def after(path: Values) -> Iterator[Case]:
        undecided = [unknown for unknown in busiest if unknown not in trail.values]
        if not undecided or len(path) == DEEPEST:
            yield path, None
            return
        time, unknown = len(trail.trail), max(undecided[:LOOKED_AT], key=ends_at_once)
        for value in 1, 0:
            has_ended, rule = ending(unknown, value)
            yield from (
                [(path | {unknown: value}, rule)] if has_ended else after(path | {unknown: value})
            )
            trail.back_to(time)

    ((unknown, value),) = supposed.items()
    if trail.run() is None and unknown not in trail.values:
        has_ended, rule = ending(unknown, value)
        yield from [({}, rule)] if has_ended else after({})


def cases_in_words(say: Narrator, step: Deduction) -> list[str]:
    """For the first of the step's values."""
    known, book, first = say.known, say.book, dict(islice(step.values.items(), 1))
    statements = [book.statements[index] for index in step.statements]
    trail = Trail(book.size, statements, book.definitions, known.watch)
    seen = {x for own in statements for rule in own.constraints for x in rule.variables}
    for variable in seen.intersection(step.premises) if book.sums else step.premises:
        trail.assign(variable, known.solution[variable])
    unknowns = sorted(seen & known.solution.keys() or known.solution)
    supposed = {variable: 1 - value for variable, value in first.items()}
    found = list(islice(_cases(trail, supposed, unknowns), MOST_CASES + 1))
    lines = [f"suppose that {say.words(supposed)}"] * bool(found)
    for values, rule in found[:MOST_CASES]:
        broken = (
            "the rules cannot all"
            if rule is None
            else f"{book.sentence(step.statements[rule])} cannot"
        )
        lines.append(f"if {say.words(values)}, " * bool(values) + f"then {broken} hold")
    return lines + ["and every further case fails too"] * (len(found) > MOST_CASES)
