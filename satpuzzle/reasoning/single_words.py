"""Steps that one rule or one pattern gives, in words."""

from satpuzzle.reasoning.knowledge import Deduction
from satpuzzle.reasoning.narrator import Narrator, Told
from satpuzzle.words import counted, listed

QUOTED = 3  # rules in one sentence


def tell_single(say: Narrator, step: Deduction) -> Told:
    if step.left:
        return say.so(step, _why_one_sum(say, step)), say.arithmetic(step)
    rules, outcome = say.rules(step.statements), say.words(step.values)
    is_one_placed = list(step.values.values()) == [1] and step.values.keys() <= say.known.pencilled
    if step.last and not step.last.is_full and is_one_placed:
        is_alone = step.last.rule is None  # it is the cell that has only one way left
        start = "Only one value is left" if is_alone else f"Only one way is left to keep {rules[0]}"
        if len(others := rules[not is_alone :]) > QUOTED:
            return f"{start}: {outcome}. Together these rule out the others:", others
        why = f" The others are ruled out by {listed(others)}." * bool(others)
        return f"{start}: {outcome}.{why}", []
    if not rules:
        return f"Nothing else is left, so {outcome}.", []
    if len(rules) <= QUOTED:
        return f"By {listed(rules)}, {outcome}.", []
    return f"By these {len(rules)} rules, {outcome}.", rules


def _why_one_sum(say: Narrator, step: Deduction) -> str:
    ((index, left),) = step.left.items()
    clue, number = say.clues(step), say.known.constraints[index].low
    if not say.noun:
        return f"{clue} would fail otherwise"
    if left.low:
        return f"{say.needs(index, left)} and has just {counted(len(left.literals), 'cell')} left"
    found = say.noun if number == 1 else f"{number} {say.noun}s"
    return f"{clue} already has its {found}" if number else f"{clue} allows no {say.noun}s"


def tell_hidden_single(say: Narrator, step: Deduction) -> Told:
    if not say.is_plain(step):
        return tell_single(say, step)
    (variable,), book = step.values, say.book
    house, sign = book.subject(step.statements[0]), book.sign(book.choices[variable - 1])
    return f"In {house}, {sign} can only go in {say.names(step.values)}.", []


def tell_naked_single(say: Narrator, step: Deduction) -> Told:
    if say.is_plain(step):
        houses = listed(list(dict.fromkeys(map(say.book.subject, step.statements))), "or")
        why = f" The others are taken in {houses}." * bool(houses)
        return f"Only one value is left: {say.words(step.values)}.{why}", []
    return tell_single(say, step)


def tell_overlap(say: Narrator, step: Deduction) -> Told:
    return f"In every way left to keep {say.clues(step)}, {say.words(step.values)}.", []


def tell_lemma(say: Narrator, step: Deduction) -> Told:
    assert step.lemma
    return say.so(step, step.lemma.mention().words) + say.about(step.technique), []
