"""Is there exactly one solution?"""

from collections.abc import Set
from typing import Any, Unpack

from satpuzzle.errors import InternalFault, PuzzleError, from_source, under_key
from satpuzzle.families.clueing import Clueing
from satpuzzle.families.solution import AnySolution
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source
from satpuzzle.geometry.cells import in_short
from satpuzzle.questions.link_remarks import has_open_drawings, refuse_for_drawings
from satpuzzle.questions.options import Options
from satpuzzle.questions.proofs import prepare, prove_no_other
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import Repair, Status, UniqueResult
from satpuzzle.questions.timing import timed
from satpuzzle.questions.verify import Answer, choices_in

_BY_NUMBER_FOUND: tuple[Status, ...] = ("none", "unique", "multiple")
NO_MOVES = "no way was found to move the borders so that the intended answer is the only one"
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

    `repair` is the intended answer, for which clues to add are then found;
    and `redundant` asks for the clues that could each go. `proof` is a folder, to which a
    proof of "unique" or "none" is written.
    """
    question = Question(puzzle, options)
    clueing = _clueing(question, repair is not None) if redundant or repair is not None else None
    intended = None if repair is None else _intended(question, repair)
    prepare(proof, [question.puzzle.name])
    found: list[AnySolution] = []
    question.has_checked_drawings = True  # two solutions are looked for anyway

    def decide() -> UniqueResult:
        question.first_solutions(2, found)
        if len(found) == 2 and has_open_drawings(question.puzzle):
            refuse_for_drawings(question.puzzle)
        spare, paths, mended = None, None, {}
        if proof is not None and len(found) < 2:
            paths = prove_no_other(question, [solution.choices for solution in found], proof)
        if clueing and redundant and len(found) == 1:
            from satpuzzle.setting.mending import redundant_clues

            spare = redundant_clues(clueing, found[0].choices, question.watch)
        if redundant and len(found) == 2:
            question.reason = "only a unique board can have redundant clues"
        if clueing and intended is not None and len(found) == 2:
            question.reason = None
            mended = _repair(question, clueing.to_repair() or clueing, intended)
        status = _BY_NUMBER_FOUND[len(found)]
        return question.result(
            UniqueResult,
            status,
            solutions=tuple(found),
            redundant=spare,
            untried=(clueing.kept or None) if clueing and spare is not None else None,
            proof=paths,
            **mended,
        )

    def undecided() -> UniqueResult:
        return question.result(UniqueResult, "unknown", solutions=tuple(found), at_least=len(found))

    return question.answer(decide, undecided)


def _clueing(question: Question, is_repair: bool) -> Clueing[Any]:
    from satpuzzle.setting.boards import clueing_of

    if question.options.up_to_symmetry:
        raise PuzzleError("clues are not added or taken away up to symmetry")
    with from_source(question.puzzle.name), under_key("--repair" if is_repair else "--redundant"):
        clueing = clueing_of(question.puzzle)
        if is_repair:
            clueing.require_derived()
        if not (clueing.to_repair() if is_repair else clueing.has_removable_clues):
            raise PuzzleError(
                "this genre always shows all its clues, so none can be added or left out"
            )
    return clueing


def _intended(question: Question, answer: Answer) -> Set[Any]:
    board = question.puzzle
    choices = choices_in(answer, board, is_intended=True)
    broken = choices if isinstance(choices, str) else question.family.broken_rule(board, choices)
    if broken or isinstance(choices, str):
        with from_source(board.name):
            raise PuzzleError(f"the intended answer is not a solution: {broken}")
    return choices


def _repair(question: Question, clueing: Clueing[Any], intended: Set[Any]) -> dict[str, Any]:
    from satpuzzle.formats.writing import puzzle_text
    from satpuzzle.setting.mending import cells_to_move, clues_to_add

    if clueing.has_borders and (moved := cells_to_move(clueing, intended, question.watch)):
        names = {cell: f"the region of {in_short(other)}" for cell, other in moved[1].items()}
        repair, is_fewest = Repair({**names}, moved[0], are_moves=True), len(names) == 1
    elif not clueing.has_borders and (found := clues_to_add(clueing, intended, question.watch)):
        clues, is_fewest = found
        board = clueing.with_clues({**clueing.shown, **clues})
        repair = Repair({place: clueing.name(clue) for place, clue in clues.items()}, board)
    else:
        question.reason = NO_MOVES if clueing.has_borders else BEYOND_REPAIR
        return {}
    proof = unique(repair.board, engine="sat", deadline=question.watch.deadline)
    question.watch.tick()
    if not proof or proof.solutions[0].choices != intended:
        raise InternalFault("the repaired board does not have the intended answer alone")
    return {"repair": repair, "fewest": is_fewest, "text": puzzle_text(repair.board)}
