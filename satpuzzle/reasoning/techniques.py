"""Each technique's grade, its weight and its words."""

from collections.abc import Callable
from typing import NamedTuple

from satpuzzle.families.rulebook import Rulebook
from satpuzzle.families.settings import GRADES
from satpuzzle.reasoning.knowledge import Deduction
from satpuzzle.reasoning.narrator import Narrator, Told
from satpuzzle.reasoning.set_words import tell_set, tell_wing
from satpuzzle.reasoning.single_words import (
    tell_hidden_single,
    tell_lemma,
    tell_naked_single,
    tell_overlap,
    tell_single,
)
from satpuzzle.reasoning.sum_words import tell_partition, tell_subtraction, tell_uniqueness
from satpuzzle.reasoning.trial_words import tell_cut, tell_deep, tell_early_loop, tell_trial


class Technique(NamedTuple):
    grade: str
    weight: int
    """Of each statement or link, in the difficulty. With 0, a step costs little more than 1."""
    tell: Callable[[Narrator, Deduction], Told]
    needs: str = ""
    """One of the `_traits` that a board must have for it."""


WEIGHTS = {"easy": 2, "medium": 4, "hard": 7, "expert": 12}
"""By grade, for a technique of a genre's own."""

TECHNIQUES = {
    "single": Technique("easy", 0, tell_single, "other"),
    "hidden single": Technique("easy", 0, tell_hidden_single, "different"),
    "naked single": Technique("easy", 0, tell_naked_single, "different"),
    "sum": Technique("easy", 0, tell_single, "sum"),
    "overlap": Technique("easy", 0, tell_overlap, "runs"),
    "way out": Technique("easy", 0, tell_single, "connected"),
    "early loop": Technique("easy", 2, tell_early_loop, "loop"),
    "cut": Technique("easy", 2, tell_cut, "connected"),
    "pattern": Technique("easy", 4, tell_trial, "glance"),
    "uniqueness": Technique("medium", 4, tell_uniqueness, "never"),
    "subtract": Technique("medium", 4, tell_subtraction, "sums"),
    "locked candidates": Technique("medium", 6, tell_set, "genre"),
    "naked pair": Technique("medium", 5, tell_set, "different"),
    "hidden pair": Technique("medium", 5, tell_set, "different"),
    "naked triple": Technique("medium", 5, tell_set, "different"),
    "hidden triple": Technique("medium", 5, tell_set, "different"),
    "locked set": Technique("medium", 4, tell_set, "counts"),
    "lookahead": Technique("medium", 4, tell_trial, "lookahead"),
    "naked quad": Technique("hard", 5, tell_set, "different"),
    "hidden quad": Technique("hard", 5, tell_set, "different"),
    "large locked set": Technique("hard", 7, tell_set, "counts"),
    "x-wing": Technique("hard", 10, tell_set, "different"),
    "swordfish": Technique("hard", 10, tell_set, "different"),
    "jellyfish": Technique("hard", 10, tell_set, "different"),
    "x-chain": Technique("hard", 10, tell_trial, "different"),
    "xy-wing": Technique("hard", 10, tell_wing, "different"),
    "xyz-wing": Technique("hard", 10, tell_wing, "different"),
    "xy-chain": Technique("hard", 10, tell_trial, "different"),
    "chain": Technique("hard", 10, tell_trial, "different"),
    "partition": Technique("hard", 7, tell_partition, "sums"),
    "trial": Technique("hard", 7, tell_trial, "other"),
    "forcing net": Technique("expert", 12, tell_trial, "different"),
    "long trial": Technique("expert", 7, tell_trial, "counts"),
    "deep": Technique("expert", 12, tell_deep),
}


SINGLES = [name for name, technique in TECHNIQUES.items() if not technique.weight]
CHAINS = "x-chain", "xy-wing", "xyz-wing", "xy-chain", "chain", "forcing net"
"""The names of a trial that only uses rules that numbers differ."""
TRIALS = "early loop", "cut", "pattern", "lookahead", "trial", "long trial", *CHAINS


def techniques_of(book: Rulebook) -> dict[str, Technique]:
    """With no pencil marks to keep, locked candidates are seen at a glance."""
    own = {
        name: Technique(x.grade, WEIGHTS[x.grade], tell_lemma) for name, x in book.taught.items()
    }
    techniques = TECHNIQUES | {name: x for name, x in own.items() if name not in TECHNIQUES}
    if not book.has_all_different:
        techniques["locked candidates"] = Technique("easy", 2, tell_set)
    return techniques


def lessons_of(book: Rulebook) -> dict[str, str]:
    """The grade of each technique that such a board could need, in the order of learning."""
    traits = _traits(book)
    grades = {name: x.grade for name, x in techniques_of(book).items() if x.needs in traits}
    in_order = sorted(grades, key=lambda x: (GRADES.index(grades[x]), x in (*TRIALS, "deep")))
    return {name: grades[name] for name in in_order}


def _traits(book: Rulebook) -> set[str]:
    shapes, has_others = (
        set(map(book.shape, range(len(book.statements)))),
        not book.is_all_different,
    )
    traits = {
        "": True,
        "other": has_others,
        "connected": "loop" in shapes,
        "sums": book.sums,
        "genre": book.has_mentions,
        "counts": book.has_mentions and has_others,
        "glance": book.glance and has_others,
        "lookahead": book.lookahead and has_others,
    }
    return shapes | {trait for trait, has in traits.items() if has}


def told(say: Narrator, step: Deduction) -> Told:
    return (tell_lemma if step.lemma else TECHNIQUES[step.technique].tell)(say, step)
