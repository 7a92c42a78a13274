"""Steps that suppose the opposite, in words."""

from itertools import groupby

from satpuzzle.reasoning.cases import cases_in_words
from satpuzzle.reasoning.knowledge import Deduction, Link
from satpuzzle.reasoning.narrator import Narrator, Told, capital
from satpuzzle.words import counted, listed


def tell_trial(say: Narrator, step: Deduction) -> Told:
    if len(step.values) > 1:
        broken = say.book.sentence(step.statements[0])
        return f"One move ahead, {say.words(step.values)}: each would break {broken}.", []
    if say.book.has_mentions:
        return f"{capital(say.words(step.values))}. Otherwise:", _brief_links(say, step)
    premise = f"Supposing that {say.opposite(step.values)} leads to a contradiction"
    return say.so(step, premise), [_link(say, link, step) for link in step.chain]


def _brief_links(say: Narrator, step: Deduction) -> list[str]:
    """Links in a row that one sentence gives, as when a loop runs on, are told as one."""
    book, (*links, last) = say.book, step.chain

    def source(link: Link) -> str:
        if link.statement is None:
            return "by elimination"
        if book.shape(link.statement) == "different":
            return f"in {book.subject(link.statement)}"
        return f"by {book.mention(link.statement).words}"

    links = [x for x in links if any(x.values.values()) or not _is_plain_to_see(say, x)]
    told = [
        f"{words}, {say.words({x: v for link in alike for x, v in link.values.items()})}"
        for words, alike in groupby(links, key=source)
    ]
    end = _break(say, last, step)
    return [*told, end if told else end.removeprefix("then ")]


def _break(say: Narrator, last: Link, step: Deduction) -> str:
    assert step.last
    book, (rule, literals, is_full, _, cut) = say.book, step.last
    if rule is not None and book.shape(rule) == "loop" and (cut or not book.located(rule)):
        return "then the loop closes too early" if cut == "closed" else "then the lines cannot join"
    if rule is not None and book.shape(rule) == "different":
        sign = book.sign(book.choices[literals[0] - 1])
        return f"then {book.subject(rule)} has " + (
            f"{sign} twice" if is_full else f"no place for {sign}"
        )
    if last.statement is not None and not (words := book.mention(last.statement).words).startswith(
        '"'
    ):
        return f"then {words} fails"
    return _link(say, last, step).removeprefix("but ")


def _is_plain_to_see(say: Narrator, link: Link) -> bool:
    return link.statement is not None and say.book.shape(link.statement) == "different"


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


def tell_early_loop(say: Narrator, step: Deduction) -> Told:
    return f"{capital(say.words(step.values))}, or the loop would close too early.", []


def tell_cut(say: Narrator, step: Deduction) -> Told:
    rule = say.book.sentence(step.statements[0])
    return (
        f"{capital(say.words(step.values))}, or the board would be cut in two against {rule}.",
        [],
    )


def tell_deep(say: Narrator, step: Deduction) -> Told:
    rules, cases = say.rules(step.statements), cases_in_words(say, step)
    if not step.left:
        premise = f"{counted(len(rules), 'rule leaves', 'rules leave')} no choice"
        return say.so(step, premise), [*rules, *cases]
    total = ", the total among them," * (say.book.total in step.statements)
    clues = f"these {len(rules)} clues{total}" if len(rules) > 5 else listed(rules)
    cases += ["the others follow in the same way"] * (len(step.values) > 1)
    return say.so(step, f"{clues} together leave no choice"), [*say.arithmetic(step), *cases]
