"""What does another solver's answer to an exported formula mean?"""

from collections.abc import Iterable

from satpuzzle import limits
from satpuzzle.cnf import solver_output
from satpuzzle.cnf.dimacs import Header, as_comment, read_header
from satpuzzle.errors import PuzzleError, as_stored, from_source
from satpuzzle.families import family_of, puzzle_from, upgraded
from satpuzzle.families.base import Puzzle
from satpuzzle.families.solution import AnySolution
from satpuzzle.files import Location, named_text
from satpuzzle.questions.results import SolveResult
from satpuzzle.watch import Watch

CLAIM = "this is the other solver's claim, which nothing here has checked"


@as_stored()
def decode(cnf: Location, result: Location) -> SolveResult:
    """The solution in a solver's output, once it has passed the rule checker.

    Each argument is a file, or its text. The formula's header identifies the puzzle.
    """
    name, text = named_text(cnf, limits.ANSWER_FILE)
    with from_source(name):
        header = read_header(text)
        puzzle = puzzle_from(upgraded(header.puzzle), name)
    name, text = named_text(result, limits.ANSWER_FILE)
    with from_source(name):
        verdict = solver_output.read(text, header.variables)
        if verdict.satisfiable is None:
            return SolveResult(puzzle=puzzle, status="unknown", reason="the solver did not decide")
        if not verdict.satisfiable:
            return SolveResult(puzzle=puzzle, status="none", reason=CLAIM)
        solution = _solution(puzzle, header, verdict.true)
    return SolveResult(puzzle=puzzle, status="solved", solution=solution)


def _solution(puzzle: Puzzle, header: Header, true: Iterable[int]) -> AnySolution:
    """By label, so that a formula still opens if the variables come to be numbered otherwise."""
    family = family_of(puzzle)
    labels = {as_comment(header.labels[variable]) for variable in true if variable in header.labels}
    meanings = family.encode(puzzle, Watch()).answers
    choices = family.choices(m for m in meanings if as_comment(family.label(m)) in labels)
    if broken := family.broken_rule(puzzle, choices):
        raise PuzzleError(f"this model is not a solution of {puzzle.name}: {broken}")
    return family.solution(puzzle, choices)
