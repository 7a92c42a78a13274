"""A genre's rules and a board's settings, for a person who has only the page."""

import re
from collections.abc import Iterator
from functools import partial

from satpuzzle.errors import OutOfTime
from satpuzzle.families.base import Briefing
from satpuzzle.geometry.cells import SHORT_NAMES
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.holds import Evaluator
from satpuzzle.language.declarations import Rule
from satpuzzle.language.notation import setting_text
from satpuzzle.language.values import in_words
from satpuzzle.watch import Watch

LISTED = 20  # places of one rule
BY_EXAMPLE = 'There are rules of the form "{}".'


def briefing_of(grounding: Grounding, watch: Watch) -> Briefing:
    genre, settings = grounding.genre, grounding.board.settings
    usual, *added = genre.abouts or [""]
    clues, said = grounding.board.clues, partial(_in_numbers, grounding)
    added = [
        x for x in added if x not in genre.about_clues or any(map(clues.get, genre.about_clues[x]))
    ]
    conditions = [
        f"{name.replace('_', ' ')}: {setting_text(value)}"
        for name, value in settings.items()
        if value is not None and (value or genre.settings[name] != 0)
    ]
    rules = [rule for rule in genre.rules if rule not in genre.described]
    try:
        quoted = dict(_undescribed(grounding, rules, watch))
    except OutOfTime:
        forms = ("".join(x if isinstance(x, str) else "..." for x in rule.say) for rule in rules)
        quoted = dict.fromkeys(map(BY_EXAMPLE.format, forms), False)
    names = [SHORT_NAMES] * any(re.search("r[0-9]+c[0-9]", line) for line in quoted)
    is_whole = bool(usual) and all(quoted.values())
    return Briefing(
        genre.name, said(usual), conditions, [*map(said, added), *quoted, *names], is_whole
    )


def _in_numbers(grounding: Grounding, prose: str) -> str:
    """A word that ends in "(s)" is a plural unless the number before it is 1."""
    for phrase, pieces in grounding.genre.wording.items():
        if phrase in prose:
            values = (x if isinstance(x, str) else grounding.worked_out(x) for x in pieces)
            words = "".join(
                x if isinstance(x, str) else in_words(x, grounding.board) for x in values
            )
            words = re.sub(r"\b(1 \w+)\(e?s\)", r"\1", words)
            prose = prose.replace(phrase, re.sub(r"\((e?s)\)", r"\1", words))
    return prose.strip()


def _undescribed(
    grounding: Grounding, rules: list[Rule], watch: Watch
) -> Iterator[tuple[str, bool]]:
    """Each rule that no `about` covers, in its own sentences; and whether those say it all."""
    by_rule: dict[int, dict[str, None]] = {id(rule): {} for rule in rules}
    if rules:
        watch.tick()
    for fact in watch.through(grounding.facts(watch)) if rules else ():
        if id(fact.rule) in by_rule and len(by_rule[id(fact.rule)]) <= LISTED:
            by_rule[id(fact.rule)][grounding.sentence(fact, Evaluator({}).value)] = None
    for rule, sentences in zip(rules, map(list, by_rule.values())):
        is_conditional = rule.loop and rule.loop.compiled.name.uses_answer
        if len(sentences) > LISTED or (sentences and is_conditional):
            yield BY_EXAMPLE.format(sentences[0]), False
        elif sentences:
            yield f"Rule: {'; '.join(sentences)}.", True
