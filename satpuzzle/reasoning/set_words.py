"""Sets, fish and wings in words."""

from collections.abc import Iterable, Sequence

from satpuzzle.reasoning.knowledge import Deduction, Unit
from satpuzzle.reasoning.narrator import Narrator, Told
from satpuzzle.words import listed


def tell_set(say: Narrator, step: Deduction) -> Told:
    (bases, covers), known = step.units, say.known
    left = [x for base in bases for x in base.variables if known.was_open(x, step.time)]
    outcome, places = say.words(step.values), _places(say, left)
    if not all(map(known.is_all_different, [*bases, *covers])):
        within = f"all that is still missing in {_subjects(say, bases)} must come from {places}"
        premise = (
            f"{within[0].upper()}{within[1:]}. That leaves no room in {_subjects(say, covers)}"
        )
        return f"{premise}, so {outcome}.", say.rules(step.statements)
    signs = _signs(say, left)
    if bases[0].rule is None:
        premise = f"In {_subjects(say, covers)}, {places} can only be {listed(signs, 'or')}"
        return f"{premise}. They use those up, so {outcome}.", []
    where = f"In {_subjects(say, bases)}, {listed(signs)} can only go in"
    if covers[0].rule is None:
        return f"{where} {places}. They fill those cells, so {outcome}.", []
    if len(bases) == 1:
        shared = f"{_places(say, left, 'or')}. Each lies in {_subjects(say, covers)}"
        return f"{where} {shared}, so {outcome}.", []
    return f"{where} {_subjects(say, covers)}. That uses it up there, so {outcome}.", []


def tell_wing(say: Narrator, step: Deduction) -> Told:
    units, sign = step.units[0], _signs(say, step.values)[0]
    cells = [f"{_places(say, x[1])} is {listed(_signs(say, x[1]), 'or')}" for x in units]
    holders = [v for unit in units for v in unit.variables if _signs(say, [v]) == [sign]]
    either = f"However they fall, {_places(say, holders, 'or')} is {sign}"
    sees = f"{say.names(step.values)} sees {'both' if len(holders) == 2 else 'all three'}"
    return f"{'; '.join(cells)}. {either}. As {sees}, {say.words(step.values)}.", []


def _places(say: Narrator, variables: Iterable[int], conjunction: str = "and") -> str:
    return listed(list(dict.fromkeys(say.names([x]) for x in sorted(variables))), conjunction)


def _signs(say: Narrator, variables: Iterable[int]) -> list[str]:
    signs = {say.book.sign(say.book.choices[x - 1]) for x in variables}
    return sorted(signs, key=lambda sign: (len(sign), sign))


def _subjects(say: Narrator, units: Sequence[Unit]) -> str:
    names = (say.names(x[1][:1]) if x.rule is None else say.book.subject(x.rule) for x in units)
    return listed(list(dict.fromkeys(names)))
