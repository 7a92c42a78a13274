"""A genre's rules and a board's settings, for a person who has only the page."""

import re
from collections.abc import Iterator

from satpuzzle.errors import OutOfTime
from satpuzzle.families.base import Briefing
from satpuzzle.families.grid.grounding import Grounding
from satpuzzle.families.grid.holds import Judge
from satpuzzle.geometry.cells import SHORT_NAMES
from satpuzzle.watch import Watch

LISTED = 20  # places of one rule
BY_EXAMPLE = 'There are rules of the form "{}".'


def briefing_of(grounding: Grounding, watch: Watch) -> Briefing:
    genre, settings = grounding.genre, grounding.board.settings
    usual, *added = genre.abouts or [""]
    conditions = [
        f"{name.replace('_', ' ')}: {value}"
        for name, value in settings.items()
        if isinstance(value, int) and (value or genre.settings[name] != 0)
    ]
    try:
        quoted = dict(_undescribed(grounding, watch))
    except OutOfTime:
        rules = genre.rules[genre.described :]
        forms = ("".join(x if isinstance(x, str) else "..." for x in rule.say) for rule in rules)
        quoted = dict.fromkeys(map(BY_EXAMPLE.format, forms), False)
    names = [SHORT_NAMES] * any(re.search("r[0-9]+c[0-9]", line) for line in quoted)
    is_whole = bool(usual) and all(quoted.values())
    return Briefing(genre.name, usual, conditions, [*added, *quoted, *names], is_whole)


def _undescribed(grounding: Grounding, watch: Watch) -> Iterator[tuple[str, bool]]:
    """Each rule that no `about` covers, in its own sentences; and whether those say it all."""
    rules = grounding.genre.rules[grounding.genre.described :]
    by_rule: dict[int, dict[str, None]] = {id(rule): {} for rule in rules}
    if rules:
        watch.tick()
    for fact in watch.through(grounding.facts(watch)) if rules else ():
        if id(fact.rule) in by_rule and len(by_rule[id(fact.rule)]) <= LISTED:
            by_rule[id(fact.rule)][grounding.sentence(fact, Judge({}).value)] = None
    for rule, sentences in zip(rules, map(list, by_rule.values())):
        is_conditional = rule.loop and rule.loop.compiled.name.uses_answer
        if len(sentences) > LISTED or (sentences and is_conditional):
            yield BY_EXAMPLE.format(sentences[0]), False
        elif sentences:
            yield f"Rule: {'; '.join(sentences)}.", True
