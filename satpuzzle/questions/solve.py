"""Is there a solution?"""

from typing import Unpack

from satpuzzle.families.solution import AnySolution
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source
from satpuzzle.questions.options import Options
from satpuzzle.questions.proofs import prepare, prove_no_other
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import SolveResult
from satpuzzle.questions.timing import timed


@timed(SolveResult)
def solve(
    puzzle: Source, *, proof: Location | None = None, **options: Unpack[Options]
) -> SolveResult:
    """One solution, which has passed the rule checker; or "none", with a reason if one is cheap.

    `proof` is a folder, to which a proof of "none" is written.
    """
    question = Question(puzzle, options)
    prepare(proof, [question.puzzle.name])
    found: list[AnySolution] = []

    def decide() -> SolveResult:
        question.first_solutions(1, found)
        if not found:
            paths = None if proof is None else prove_no_other(question, [], proof)
            return question.result(SolveResult, "none", proof=paths)
        return question.result(SolveResult, "solved", solution=found[0])

    def undecided() -> SolveResult:
        return question.result(SolveResult, "unknown", solution=next(iter(found), None))

    return question.answer(decide, undecided)
