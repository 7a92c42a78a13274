"""A genre's rules and a board's settings, for a person who has only the page."""

import re

from satpuzzle.families.base import Briefing
from satpuzzle.families.grid.grounding import Grounding
from satpuzzle.families.grid.holds import Judge
from satpuzzle.watch import Watch

QUOTED = 3  # places of a rule; of more, the first stands for all
NAMES = "A name such as r2c3 means row 2, column 3."
_PLACE = re.compile(r"r[0-9]+c[0-9]+|(row|column) [0-9]+")


def briefing_of(grounding: Grounding) -> Briefing:
    genre, settings = grounding.genre, grounding.board.settings
    usual, *added = genre.abouts or [""]
    conditions = [
        f"{name.replace('_', ' ')}: {value}"
        for name, value in settings.items()
        if isinstance(value, int) and (value or genre.settings[name] != 0)
    ]
    return Briefing(genre.name, usual, conditions, [*added, *_undescribed(grounding)])


def _undescribed(grounding: Grounding) -> list[str]:
    """The rules that no `about` covers, in their own sentences."""
    rules = grounding.genre.rules[grounding.genre.described :]
    by_rule: dict[int, dict[str, None]] = {id(rule): {} for rule in rules}
    for fact in grounding.facts(Watch()) if rules else ():
        if id(fact.rule) in by_rule:
            by_rule[id(fact.rule)][grounding.sentence(fact, Judge({}).value)] = None
    lines = []
    for sentences in map(list, filter(None, by_rule.values())):
        is_alike = len({_PLACE.sub("", x) for x in sentences}) == 1
        if is_alike and len(sentences) > QUOTED:
            sentences = [f"{sentences[0]}, and likewise elsewhere"]
        lines.append(f"Rule: {'; '.join(sentences)}.")
    return lines + [NAMES] * any(re.search("r[0-9]+c[0-9]", line) for line in lines)
