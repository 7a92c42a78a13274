"""Is there exactly one solution?"""

from collections.abc import Set
from typing import Unpack

from satpuzzle.errors import InternalFault, PuzzleError, from_source
from satpuzzle.families.clue_board import ClueBoard
from satpuzzle.families.solution import AnySolution
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source
from satpuzzle.geometry.cells import Cell
from satpuzzle.questions.options import Options
from satpuzzle.questions.proofs import prove_no_other
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import Repair, Status, UniqueResult
from satpuzzle.questions.timing import timed
from satpuzzle.questions.verify import Answer, choices_in

_BY_NUMBER_FOUND: tuple[Status, ...] = ("none", "unique", "multiple")
BEYOND_REPAIR = "no clues that could be added would make the intended answer the only one"


@timed(UniqueResult)
def unique(
    puzzle: Source,
    *,
    repair: Answer | None = None,
    redundant: bool = False,
    proof: Location | None = None,
    **options: Unpack[Options],
) -> UniqueResult:
    """Looks for two solutions. The result is true only if there is exactly one.

    For a clue board, `repair` is the intended answer, for which clues to add are then found;
    and `redundant` asks for the clues that could each go. `proof` is a folder, to which a
    proof of "unique" or "none" is written.
    """
    question = Question(puzzle, options)
    intended = None if repair is None else _intended(question, repair)
    board = _clue_board(question) if redundant else None
    found: list[AnySolution] = []

    def decide() -> UniqueResult:
        question.first_solutions(2, found)
        spare = mended = paths = None
        if proof is not None and len(found) < 2:
            paths = prove_no_other(question, [solution.choices for solution in found], proof)
        if board and len(found) == 1:
            from satpuzzle.workbench.mending import redundant_clues

            spare = redundant_clues(board, found[0].choices, question.watch)
        if board and len(found) == 2:
            question.reason = "only a unique board can have redundant clues"
        if intended is not None and len(found) == 2:
            mended = _repair(question, intended)
            question.reason = None if mended else BEYOND_REPAIR
        status = _BY_NUMBER_FOUND[len(found)]
        return question.result(
            UniqueResult,
            status,
            solutions=tuple(found),
            repair=mended,
            redundant=spare,
            proof=paths,
        )

    def undecided() -> UniqueResult:
        return question.result(UniqueResult, "unknown", solutions=tuple(found), at_least=len(found))

    return question.answer(decide, undecided)


def _clue_board(question: Question) -> ClueBoard:
    if not isinstance(question.puzzle, ClueBoard) or question.options.up_to_symmetry:
        raise PuzzleError(
            "clues are added or taken away only on a clue board, and not up to symmetry"
        )
    return question.puzzle


def _intended(question: Question, answer: Answer) -> Set[Cell]:
    board = _clue_board(question)
    objects = choices_in(answer, board)
    broken = objects if isinstance(objects, str) else question.family.broken_rule(board, objects)
    if broken or isinstance(objects, str):
        with from_source(board.name):
            raise PuzzleError(f"the intended answer is not a solution: {broken}")
    return objects


def _repair(question: Question, intended: Set[Cell]) -> Repair | None:
    from satpuzzle.workbench.mending import clues_to_add

    board = _clue_board(question)
    clues = clues_to_add(board, intended, question.watch)
    if clues is None:
        return None
    mended = board.with_marks(clues)
    proof = unique(mended, engine="sat", deadline=question.watch.deadline)
    question.watch.tick()
    if not proof or proof.solutions[0].choices != intended:
        raise InternalFault("the repaired board does not have the intended answer alone")
    return Repair(clues, mended)
