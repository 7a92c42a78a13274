"""An explanation in few words: like steps are told together, and a trial in one paragraph."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from satpuzzle.families.rulebook import Mention
from satpuzzle.reasoning.knowledge import Deduction
from satpuzzle.reasoning.narrator import Narrator, Told, capital
from satpuzzle.words import listed

TOGETHER = 12  # steps
RUNNING = "single", "naked single", "hidden single", "overlap", "way out", "early loop"


class Passage(NamedTuple):
    """The steps from `first` to `last`, counted from 1."""

    first: int
    last: int
    text: str
    workings: Sequence[str] = ()


def passages(say: Narrator, steps: Sequence[Deduction], told: Sequence[Told]) -> Iterator[Passage]:
    for _, numbers in groupby(range(len(steps)), key=lambda n: _likeness(say, steps[n]) or n):
        run = list(numbers)
        parts = -(-len(run) // TOGETHER)
        for part in range(parts):
            first, *rest = own = run[len(run) * part // parts : len(run) * (part + 1) // parts]
            (sentence, workings), step = told[first], steps[first]
            if rest or (_likeness(say, step) and not step.chain):
                yield Passage(first + 1, own[-1] + 1, _together(say, [steps[n] for n in own]))
            elif step.chain and workings and not say.book.sums:
                yield Passage(first + 1, first + 1, in_one_paragraph(sentence, workings))
            else:
                yield Passage(first + 1, first + 1, sentence, workings)


def in_one_paragraph(sentence: str, workings: Sequence[str]) -> str:
    return f"{sentence} {'; '.join(workings)}."


def _likeness(say: Narrator, step: Deduction) -> str | None:
    """Steps in a row are told together if this is the same."""
    is_running = step.technique in RUNNING and bool(step.statements)
    if step.values.keys() <= say.known.pencilled:
        is_running = is_running and step.technique.endswith(" single") and say.is_plain(step)
    return step.technique if say.book.has_mentions and (step.lemma or is_running) else None


def _together(say: Narrator, steps: Sequence[Deduction]) -> str:
    technique = steps[0].technique
    outcome = say.words({x: value for step in steps for x, value in step.values.items()})
    if steps[0].lemma:
        premise = _mentioned([step.lemma.mention() for step in steps if step.lemma])
        return f"{capital(premise)}, so {outcome}.{say.about(technique, True)}"
    if technique == "naked single":
        each = listed([say.words(step.values) for step in steps])
        return f"Only one value is left{' in each cell' * bool(steps[1:])}: {each}."
    if technique == "hidden single":
        places = [f"{say.words(x.values)} in {say.book.subject(x.statements[0])}" for x in steps]
        return f"Only one place is left for {'each' if steps[1:] else 'it'}: {listed(places)}."
    if technique == "early loop":
        return f"The loop must not close too early, so {outcome}."
    # Along a loop a reader just follows on. Elsewhere each outcome stands beside its own reason.
    alike = groupby(steps, key=lambda step: say.book.is_one_loop or _reason(say, step))
    return " ".join(_by_rules(say, list(own)) for _, own in alike)


def _reason(say: Narrator, step: Deduction) -> object:
    """A rule that holds everywhere is one reason, wherever it acts."""
    book = say.book
    return [
        (book.rule_of(x), x if book.is_clue(x) or book.shape(x) else None) for x in step.statements
    ]


def _by_rules(say: Narrator, steps: Sequence[Deduction]) -> str:
    outcome = say.words({x: value for step in steps for x, value in step.values.items()})
    mentions = [say.book.mention(index) for step in steps for index in step.statements]
    return f"By {_mentioned(mentions)}, {outcome}."


def _mentioned(mentions: Sequence[Mention]) -> str:
    """A rule is quoted once, with the other places where it acts."""
    by_rule: dict[object, list[Mention]] = {}
    for mention in dict.fromkeys(mentions):
        by_rule.setdefault(mention.rule, []).append(mention)
    words = []
    for first, *others in by_rule.values():
        places = list(dict.fromkeys(x.place for x in others if x.place not in ("", first.place)))
        words.append(first.words + f" (likewise {', '.join(places)})" * bool(places))
        words += [x.words for x in others if not x.place]
    return listed(list(dict.fromkeys(words)))
