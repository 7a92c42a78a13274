"""The rule checker for grid puzzles."""

from collections.abc import Iterator, Mapping

from satpuzzle.grid.components import NO, YES
from satpuzzle.grid.grounding import Fact, Grounding
from satpuzzle.grid.holds import Evaluator
from satpuzzle.grid.puzzle import Grid
from satpuzzle.language.terms import Choice, Term
from satpuzzle.language.values import in_words
from satpuzzle.watch import Watch

REMEMBERED = 4  # answers


def broken_rule(puzzle: Grid, choices: frozenset[Choice]) -> str | None:
    grounding = puzzle.grounding
    if isinstance(evaluator := evaluator_of(grounding, choices), str):
        return evaluator
    for truths in grounding.truths_by_rule(Watch()):
        if any(map(YES.__ne__, map(evaluator.__getitem__, truths))):
            return _first_broken(grounding, evaluator.known, Watch())
    return None


def evaluator_of(grounding: Grounding, choices: frozenset[Choice]) -> Evaluator | str:
    """Or why the choices do not give each unknown exactly one value."""
    evaluators: dict[frozenset[Choice], Evaluator] = grounding.evaluators
    if choices not in evaluators:
        if isinstance(known := _values_of(grounding, choices), str):
            return known
        if len(evaluators) >= REMEMBERED:
            del evaluators[next(iter(evaluators))]
        evaluators[choices] = Evaluator(known)
        evaluators[choices].update(zip(known, zip(known.values(), known.values())))
    return evaluators[choices]


def obstacle(puzzle: Grid, watch: Watch) -> str | None:
    """A rule that is broken before anything is filled in."""
    grounding, evaluator = puzzle.grounding, Evaluator({})
    for fact in watch.through(grounding.facts(watch)):
        if evaluator[fact.truth] == NO:
            return f"no answer can keep the rule {quoted_rule(grounding, fact, evaluator)}"
    return None


def _values_of(grounding: Grounding, choices: frozenset[Choice]) -> dict[Term, int] | str:
    answers, board = grounding.answers, grounding.board
    known: dict[Term, int] = {}
    for name, place, value in choices:
        unknown = answers[name].get(place)
        if unknown is None or unknown in known or not unknown.low <= value <= unknown.high:
            return next(_misplaced(grounding, sorted(choices)))
        known[unknown] = value
    for name, answer in answers.items():
        if answer.is_truth:
            known = dict.fromkeys(answer.values(), 0) | known
        elif not all(map(known.__contains__, answer.values())):
            place = next(place for place, unknown in answer.items() if unknown not in known)
            return f"the {name} at {in_words(place, board)} is missing"
    return known


def _misplaced(grounding: Grounding, choices: list[Choice]) -> Iterator[str]:
    for index, (name, place, value) in enumerate(choices):
        unknown, where = grounding.answers[name].get(place), in_words(place, grounding.board)
        if unknown is None:
            yield f"no {name} may lie at {where}"
        elif not unknown.low <= value <= unknown.high:
            yield f"the {name} at {where} is {value}, and must be {unknown.low} to {unknown.high}"
        elif index and choices[index - 1][:2] == (name, place):
            yield f"there is more than one {name} at {where}"


def _first_broken(grounding: Grounding, known: Mapping[Term, int], watch: Watch) -> str | None:
    evaluator = Evaluator(known)
    for fact in grounding.facts(watch):
        if evaluator[fact.truth] != YES:
            return f"it breaks the rule {quoted_rule(grounding, fact, evaluator)}"
    return None


def quoted_rule(grounding: Grounding, fact: Fact, evaluator: Evaluator) -> str:
    """With its place, unless the sentence gives that."""
    place, board = fact.place or evaluator.culprit, grounding.board
    pieces = () if isinstance(fact.rule, str) else fact.rule.say
    says_where = any(not isinstance(piece, str) for piece in pieces)
    where = [place] if place else [] if says_where else [x for x in fact.values if x is not None]
    at = ", ".join(in_words(value, board) for value in where)
    return f'"{grounding.sentence(fact, evaluator.value)}"' + (f" at {at}" if at else "")
