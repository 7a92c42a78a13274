"""Why a few rules leave no choice: the cases, each followed until a rule breaks."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from satpuzzle.engines.propagation import Values
from satpuzzle.reasoning.tracer import Tracer

MOST_CASES = 16
DEEPEST = 12
LOOKED_AT = 14  # unknowns, for one that ends a case at once

Case = tuple[Values, int | None]
"""What is supposed, in order, and the rule that then breaks if a single one can be blamed."""


def cases(tracer: Tracer, supposed: Values, unknowns: Sequence[int]) -> Iterator[Case]:
    """Between them they cover every way to go on."""
    uses = Counter({unknown: len(tracer.uses[unknown]) for unknown in unknowns})
    busiest = [unknown for unknown, _ in uses.most_common()]

    def ending(unknown: int, value: int) -> tuple[bool, int | None]:
        tracer.assign(unknown, value)
        if (cause := tracer.run()) is None:
            return False, None
        behind = tracer.cone(tracer.grounds(cause)) if cause.rule is None else []
        return True, next(tracer.rules_of(behind), cause.rule)

    def ends_at_once(unknown: int) -> int:
        time, ends = len(tracer.trail), 0
        for value in 1, 0:
            ends += ending(unknown, value)[0]
            tracer.back_to(time)
        return ends

    def after(path: Values) -> Iterator[Case]:
        undecided = [unknown for unknown in busiest if unknown not in tracer.values]
        if not undecided or len(path) == DEEPEST:
            yield path, None
            return
        time, unknown = len(tracer.trail), max(undecided[:LOOKED_AT], key=ends_at_once)
        for value in 1, 0:
            has_ended, rule = ending(unknown, value)
            yield from (
                [(path | {unknown: value}, rule)] if has_ended else after(path | {unknown: value})
            )
            tracer.back_to(time)

    ((unknown, value),) = supposed.items()
    if tracer.run() is None and unknown not in tracer.values:
        has_ended, rule = ending(unknown, value)
        yield from [({}, rule)] if has_ended else after({})


def in_words(
    supposed: str,
    found: Sequence[Case],
    words: Callable[[Values], str],
    failure: Callable[[int], str],
) -> list[str]:
    """`found` may hold one case more than is shown."""
    lines = [f"suppose that {supposed}"] * bool(found)
    for values, rule in found[:MOST_CASES]:
        outcome = "the rules cannot all hold" if rule is None else failure(rule)
        lines.append(f"if {words(values)}, then {outcome}" if values else f"then {outcome}")
    return lines + ["and every further case fails too"] * (len(found) > MOST_CASES)
