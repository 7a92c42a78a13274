"""The rule checker for grid puzzles."""

from collections.abc import Iterable, Mapping

from satpuzzle.grid.grounding import Fact, Grounding
from satpuzzle.grid.holds import NO, YES, Evaluator
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.terms import Choice, Term
from satpuzzle.language.values import in_words
from satpuzzle.watch import Watch


def broken_rule(puzzle: Grid, choices: frozenset[Choice]) -> str | None:
    known = values_of(puzzle.grounding, choices)
    return known if isinstance(known, str) else _first_broken(puzzle.grounding, known, Watch())


def obstacle(puzzle: Grid, watch: Watch) -> str | None:
    """A rule that is broken before anything is filled in."""
    grounding, evaluator = puzzle.grounding, Evaluator({})
    for fact in watch.through(grounding.facts(watch)):
        if evaluator(fact.truth) == NO:
            return f"no answer can keep the rule {quoted_rule(grounding, fact, evaluator)}"
    return None


def values_of(grounding: Grounding, choices: Iterable[Choice]) -> dict[Term, int] | str:
    """Every unknown's value, or why the choices do not give each exactly one."""
    answers, board = grounding.answers, grounding.board
    known: dict[Term, int] = {}
    for name, place, value in sorted(choices):
        if (unknown := answers[name].get(place)) is None:
            return f"no {name} may lie at {in_words(place, board)}"
        if not unknown.low <= value <= unknown.high:
            bounds = f"{unknown.low} to {unknown.high}"
            return f"the {name} at {in_words(place, board)} is {value}, and must be {bounds}"
        if known.setdefault(unknown, value) != value:
            return f"there is more than one {name} at {in_words(place, board)}"
    for name, answer in answers.items():
        for place, unknown in answer.items():
            if unknown not in known and not answer.is_truth:
                return f"the {name} at {in_words(place, board)} is missing"
            known.setdefault(unknown, 0)
    return known


def _first_broken(grounding: Grounding, known: Mapping[Term, int], watch: Watch) -> str | None:
    evaluator = Evaluator(known)
    for fact in grounding.facts(watch):
        if evaluator(fact.truth) != YES:
            return f"it breaks the rule {quoted_rule(grounding, fact, evaluator)}"
    return None


def quoted_rule(grounding: Grounding, fact: Fact, evaluator: Evaluator) -> str:
    """With its place, unless the sentence gives that."""
    place, board = fact.place or evaluator.culprit, grounding.board
    says_where = fact.rule and any(not isinstance(piece, str) for piece in fact.rule.say)
    where = [place] if place else [] if says_where else [x for x in fact.values if x is not None]
    at = ", ".join(in_words(value, board) for value in where)
    return f'"{grounding.sentence(fact, evaluator.value)}"' + (f" at {at}" if at else "")
