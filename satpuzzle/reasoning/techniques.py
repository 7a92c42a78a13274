"""Each technique's grade, and its words: a sentence, and the lines below that."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from satpuzzle.families.rulebook import Rulebook
from satpuzzle.families.settings import GRADES
from satpuzzle.reasoning.cases import cases_in_words
from satpuzzle.reasoning.knowledge import Deduction, Link
from satpuzzle.reasoning.narrator import Narrator, Told, capital
from satpuzzle.reasoning.set_words import tell_set, tell_wing
from satpuzzle.words import counted, listed

QUOTED = 3  # rules in one sentence


class Technique(NamedTuple):
    grade: str
    weight: int
    """Of each statement or link, in the difficulty. With 0, a step costs little more than 1."""
    tell: Callable[[Narrator, Deduction], Told]


def _so(say: Narrator, step: Deduction, premise: str) -> str:
    return f"{capital(premise)}, so {say.words(step.values)}."


def _single(say: Narrator, step: Deduction) -> Told:
    if step.left:
        return _so(say, step, _why_one_sum(say, step)), say.arithmetic(step)
    rules, outcome = say.rules(step.statements), say.words(step.values)
    is_one_placed = list(step.values.values()) == [1] and step.values.keys() <= say.known.pencilled
    if step.last and not step.last.is_full and is_one_placed:
        is_alone = step.last.rule is None  # it is the cell that has only one way left
        start = "Only one value is left" if is_alone else f"Only one way is left to keep {rules[0]}"
        if len(others := rules[not is_alone :]) > QUOTED:
            return f"{start}: {outcome}. The others would each break one of these:", others
        why = f" The others would break {listed(others, 'or')}." * bool(others)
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


def _uniqueness(say: Narrator, step: Deduction) -> Told:
    ((index, left),), (first, *others) = step.left.items(), map(say.names, step.twins)
    twins = "; so do ".join([f"{first} stand alike in every clue", *others])
    among = f" among {counted(len(left.literals), 'cell')}" * any(step.values.values())
    bound = say.needs(index, left) + among if say.noun else f"{say.clues(step)} must hold"
    swapping = "They must agree, or swapping them would give a second solution"
    return f"{twins}. {swapping}. {_so(say, step, bound)}", say.arithmetic(step, "as they agree")


def _combined(say: Narrator, step: Deduction, outcome: str) -> Told:
    premise = f"{say.clues(step)} combine into a rule that would fail otherwise"
    return _so(say, step, premise), say.arithmetic(step, outcome)


def _subtract(say: Narrator, step: Deduction) -> Told:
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


def _partition(say: Narrator, step: Deduction) -> Told:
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
    return _so(say, step, premise), say.arithmetic(step, "the rest")


def _trial(say: Narrator, step: Deduction) -> Told:
    if len(step.values) > 1:
        broken = say.book.sentence(step.statements[0])
        return f"One move ahead, {say.words(step.values)}: each would break {broken}.", []
    if say.book.has_mentions:
        return f"{capital(say.words(step.values))}. Otherwise:", list(_brief_links(say, step))
    premise = f"Supposing that {say.opposite(step.values)} leads to a contradiction"
    return _so(say, step, premise), [_link(say, link, step) for link in step.chain]


def _brief_links(say: Narrator, step: Deduction) -> Iterator[str]:
    """Links in a row that one sentence gives, as when a loop runs on, are told as one."""
    book, (*links, last) = say.book, step.chain

    def source(link: Link) -> str:
        if link.statement is None:
            return "by elimination"
        if book.shape(link.statement) == "different":
            return f"in {book.subject(link.statement)}"
        return f"by {book.mention(link.statement).words}"

    links = [x for x in links if any(x.values.values()) or not _is_plain_to_see(say, x)]
    for words, alike in groupby(links, key=source):
        yield f"{words}, {say.words({x: v for link in alike for x, v in link.values.items()})}"
    assert step.last
    if step.last.is_cut == "closed" and book.shape(last.statement or 0) == "loop":
        yield "then the loop closes too early"
    elif step.last.rule is not None and book.shape(step.last.rule) == "different":
        sign, house = (
            book.sign(book.choices[step.last.literals[0] - 1]),
            book.subject(step.last.rule),
        )
        yield (
            f"then {house} has {sign} twice"
            if last.is_full
            else f"then {house} has no place for {sign}"
        )
    elif last.statement is not None and not book.mention(last.statement).words.startswith('"'):
        yield f"then {book.mention(last.statement).words} fails"
    else:
        yield _link(say, last, step).removeprefix("but ")


def _is_plain_to_see(say: Narrator, link: Link) -> bool:
    return link.statement is not None and say.book.shape(link.statement) == "different"


def _hidden_single(say: Narrator, step: Deduction) -> Told:
    (variable,), book = step.values, say.book
    house, sign = book.subject(step.statements[0]), book.sign(book.choices[variable - 1])
    return f"In {house}, {sign} can only go in {say.names(step.values)}.", []


def _naked_single(say: Narrator, step: Deduction) -> Told:
    if all(say.book.shape(index) == "different" for index in step.statements):
        houses = listed(list(dict.fromkeys(map(say.book.subject, step.statements))), "or")
        why = f" The others are taken in {houses}." * bool(houses)
        return f"Only one value is left: {say.words(step.values)}.{why}", []
    return _single(say, step)


def _overlap(say: Narrator, step: Deduction) -> Told:
    return f"In every way left to keep {say.clues(step)}, {say.words(step.values)}.", []


def _early_loop(say: Narrator, step: Deduction) -> Told:
    return f"{capital(say.words(step.values))}, or the loop would close too early.", []


def _cut(say: Narrator, step: Deduction) -> Told:
    rule = say.book.sentence(step.statements[0])
    return (
        f"{capital(say.words(step.values))}, or the board would be cut in two against {rule}.",
        [],
    )


def _lemma(say: Narrator, step: Deduction) -> Told:
    assert step.lemma
    return _so(say, step, step.lemma.mention().words) + say.about(step.technique), []


def _link(say: Narrator, link: Link, step: Deduction) -> str:
    outcome = say.words(link.values)
    if link.statement is None:
        assert step.last
        choices = say.known.decided(dict.fromkeys(map(abs, step.last.literals), 0))
        if link.values or len(choices) < len(step.last.literals) or not choices:
            return f"so {outcome}" if link.values else "but that cannot all be so"
        amount = "two values" if link.is_full else "no value left"
        return f"but then {say.book.places(list(choices)[:1])} has {amount}"
    rule = say.book.sentence(link.statement)
    if not say.noun:
        return f"then by {rule}, {outcome}" if link.values else f"but then {rule} cannot hold"
    if not link.values:
        return f"but then {rule} has too {'many' if link.is_full else 'few'} {say.noun}s"
    return f"then {rule} {'is met' if link.is_full else 'needs all its cells'}, so {outcome}"


def _deep(say: Narrator, step: Deduction) -> Told:
    rules, cases = say.rules(step.statements), cases_in_words(say, step)
    if not step.left:
        premise = f"{counted(len(rules), 'rule leaves', 'rules leave')} no choice"
        return _so(say, step, premise), [*rules, *cases]
    total = ", the total among them," * (say.book.total in step.statements)
    clues = f"these {len(rules)} clues{total}" if len(rules) > 5 else listed(rules)
    cases += ["the others follow in the same way"] * (len(step.values) > 1)
    return _so(say, step, f"{clues} together leave no choice"), [*say.arithmetic(step), *cases]


WEIGHTS = {"easy": 2, "medium": 4, "hard": 7, "expert": 12}
"""By grade, for a technique of a genre's own."""

TECHNIQUES = {
    "single": Technique("easy", 0, _single),
    "hidden single": Technique("easy", 0, _hidden_single),
    "naked single": Technique("easy", 0, _naked_single),
    "sum": Technique("easy", 0, _single),
    "overlap": Technique("easy", 0, _overlap),
    "way out": Technique("easy", 0, _single),
    "early loop": Technique("easy", 2, _early_loop),
    "cut": Technique("easy", 2, _cut),
    "pattern": Technique("easy", 4, _trial),
    "uniqueness": Technique("medium", 4, _uniqueness),
    "subtract": Technique("medium", 4, _subtract),
    "locked candidates": Technique("medium", 6, tell_set),
    "naked pair": Technique("medium", 5, tell_set),
    "hidden pair": Technique("medium", 5, tell_set),
    "naked triple": Technique("medium", 5, tell_set),
    "hidden triple": Technique("medium", 5, tell_set),
    "locked set": Technique("medium", 4, tell_set),
    "lookahead": Technique("medium", 4, _trial),
    "naked quad": Technique("hard", 5, tell_set),
    "hidden quad": Technique("hard", 5, tell_set),
    "large locked set": Technique("hard", 7, tell_set),
    "x-wing": Technique("hard", 10, tell_set),
    "swordfish": Technique("hard", 10, tell_set),
    "jellyfish": Technique("hard", 10, tell_set),
    "x-chain": Technique("hard", 10, _trial),
    "xy-wing": Technique("hard", 10, tell_wing),
    "xyz-wing": Technique("hard", 10, tell_wing),
    "xy-chain": Technique("hard", 10, _trial),
    "chain": Technique("hard", 10, _trial),
    "partition": Technique("hard", 7, _partition),
    "trial": Technique("hard", 7, _trial),
    "forcing net": Technique("expert", 12, _trial),
    "long trial": Technique("expert", 7, _trial),
    "deep": Technique("expert", 12, _deep),
}


SINGLES = [name for name, technique in TECHNIQUES.items() if not technique.weight]
_CHAINS = "x-chain", "xy-wing", "xyz-wing", "xy-chain", "chain", "forcing net"
TRIALS = {
    True: _CHAINS,
    False: ("early loop", "cut", "pattern", "lookahead", "trial", "long trial", *_CHAINS),
}
"""The names that a trial can get, by whether every rule says that numbers differ."""
_OF_NUMBERS = [x for x in TECHNIQUES if re.search("naked|hidden|wing|fish|chain|net", x)]
_SHAPES = {"sum": "sum", "overlap": "runs", "early loop": "loop", "cut": "connected"}
_SHAPES |= dict.fromkeys(_OF_NUMBERS, "different")
"""The shape of rule that a technique needs."""


def techniques_of(book: Rulebook) -> dict[str, Technique]:
    """With no pencil marks to keep, locked candidates are seen at a glance."""
    own = {name: Technique(x.grade, WEIGHTS[x.grade], _lemma) for name, x in book.taught.items()}
    techniques = TECHNIQUES | {name: x for name, x in own.items() if name not in TECHNIQUES}
    if not book.has_all_different:
        techniques["locked candidates"] = Technique("easy", 2, tell_set)
    return techniques


def lessons_of(book: Rulebook) -> dict[str, str]:
    """The grade of each technique that such a board could need, in the order of learning."""
    shapes = set(map(book.shape, range(len(book.statements))))
    general = ["single", "trial", "deep", *["subtract", "partition"] * bool(book.sums)]
    general += ["lookahead"] * bool(book.lookahead) + ["pattern"] * bool(book.glance)
    general = ["deep"] if book.is_all_different else general
    if book.has_mentions:
        general += [
            "locked candidates",
            *["locked set", "long trial"] * (not book.is_all_different),
        ]
    general += ["way out"] * bool(shapes & {"connected", "loop"})
    names = {*general, *book.taught, *(x for x in _SHAPES if _SHAPES[x] in shapes)}
    grades = {name: x.grade for name, x in techniques_of(book).items() if name in names}
    in_order = sorted(
        grades, key=lambda x: (GRADES.index(grades[x]), x in (*TRIALS[False], "deep"))
    )
    return {name: grades[name] for name in in_order}


def told(say: Narrator, step: Deduction) -> Told:
    return (_lemma if step.lemma else TECHNIQUES[step.technique].tell)(say, step)
