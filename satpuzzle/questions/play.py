"""Can this game of Mines be won without a guess?"""

from satpuzzle.errors import PuzzleError
from satpuzzle.families.clues.game import Game
from satpuzzle.families.clues.statement import statement
from satpuzzle.questions.explain import ExplainResult, Step, narrated, summarised
from satpuzzle.questions.inquiry import Inquiry
from satpuzzle.questions.results import Status
from satpuzzle.workbench.deducer import deductions


def played(inquiry: Inquiry, hint: bool, assume_unique: bool) -> ExplainResult:
    if not isinstance(inquiry.puzzle, Game) or assume_unique:
        raise PuzzleError("playing needs a Mines game ID as it is, which holds the hidden layout")
    game = inquiry.puzzle
    steps: list[Step] = []

    def decide() -> ExplainResult:
        nonlocal game
        while step := _next_step(game, inquiry):
            steps.append(step._replace(position=game))
            safe = [cell for cell, value in step.values.items() if not value]
            game = game.opened(safe, flags=step.values.keys() - set(safe))
        return result("open" if game.unknown else "solved")

    def result(status: Status) -> ExplainResult:
        shown = steps[:1] if hint else steps
        position = steps[1].position if hint and len(steps) > 1 else game
        details = summarised(
            position or game, shown, None, is_whole=not hint and status != "unknown"
        )
        details["rows"] = (position or game).rows
        return inquiry.result(ExplainResult, status, is_hint=hint, **details)

    return inquiry.answer(decide, lambda: result("unknown"))


def _next_step(game: Game, inquiry: Inquiry) -> Step | None:
    """The layout guides the search for an argument, and is no part of one."""
    facts = statement(game)
    layout = {unknown: int(cell in game.mines) for unknown, cell in enumerate(facts.unknowns, 1)}
    return next(narrated(facts, deductions(facts, layout, inquiry.watch)), None)
