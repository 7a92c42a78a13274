"""The name that players have for a single step or a trial, from its shape."""

from collections.abc import Sequence

from satpuzzle.reasoning.knowledge import Deduction, Knowledge, Unit

LONGEST_CHAIN = 5  # strong links, in a chain that still grades as hard


def name_of_single(known: Knowledge, step: Deduction) -> str:
    assert step.last
    book, (rule, _, is_full, _, cut) = known.book, step.last
    shapes = set(map(book.shape, step.statements))
    if shapes == {"runs"}:
        return "overlap"
    if cut and rule is not None and book.shape(rule) in ("connected", "loop"):
        return "way out"
    is_placed = list(step.values.values()) == [1] and step.values.keys() <= known.pencilled
    if is_placed and not is_full and book.has_all_different:
        if rule is None:
            return "naked single"
        return {"different": "hidden single", "sum": "sum"}.get(book.shape(rule), "single")
    return "single"


def named_trial(known: Knowledge, trial: Deduction, time: int) -> Deduction:
    """While its supposition, which was made at that time, is still on the trail."""
    assert trial.last
    book, (rule, _, _, _, cut) = known.book, trial.last
    causes = [known.causes[x] for x in trial.premises if known.times[x] > time]
    shapes = {book.shape(x.rule) for x in (*causes, trial.last) if x.rule is not None}
    acting = (x for cause in (*causes, trial.last) for x in cause.literals)
    if shapes == {"different"} and known.pencilled.issuperset(acting):
        strong = [Unit(x.rule, x.literals) for x in (*causes, trial.last) if not x.is_full]
        units = [Unit(x.rule, [v for v in x.variables if known.was_open(v, time)]) for x in strong]
        return trial._replace(technique=_name_of_chain(known, trial, units), units=(units, ()))
    is_bare = not any(value for link in trial.chain for value in link.values.values())
    if shapes == {"loop"} and cut == "closed" and is_bare and not any(trial.values.values()):
        return trial._replace(technique="early loop", chain=trial.chain[-1:])
    if cut and rule is not None and book.shape(rule) == "connected" and trial.size == 1:
        return trial._replace(technique="cut")
    limits = {"pattern": book.glance, "lookahead": book.lookahead, "trial": book.longest_trial}
    name = next((name for name, most in limits.items() if trial.size <= most), "long trial")
    return trial._replace(technique=name)


def _name_of_chain(known: Knowledge, trial: Deduction, units: Sequence[Unit]) -> str:
    """Each unit has the choices that it had left before the trial, and is left with one or none."""
    choices, sign = known.book.choices, known.book.sign
    signs = [frozenset(sign(choices[v - 1]) for v in unit.variables) for unit in units]
    are_cells, widths = all(x.rule is None for x in units), sorted(len(x[1]) for x in units)
    (variable, value), every = next(iter(trial.values.items())), frozenset[str]().union(*signs)
    if are_cells and not value and len(units) == len(set(signs)) == len(every) == 3:
        holders = sum(sign(choices[variable - 1]) in own for own in signs)
        if (widths[-1], holders) in ((2, 2), (3, 3)):
            return "xy-wing" if holders == 2 else "xyz-wing"
    if max(widths, default=0) > 2 or len(units) > LONGEST_CHAIN:
        return "forcing net" if len(units) > 3 else "chain"
    return "xy-chain" if are_cells else "x-chain" if len(every) == 1 else "chain"
