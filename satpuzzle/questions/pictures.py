"""What does it look like?"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from satpuzzle.families.base import Puzzle
from satpuzzle.families.clues.puzzle import Clues
from satpuzzle.families.picture import Mark, Picture, heat
from satpuzzle.families.solution import AnySolution, BoardSolution, Solution
from satpuzzle.files import Location, write_whole
from satpuzzle.questions.best import BestResult
from satpuzzle.questions.explain import ExplainResult
from satpuzzle.questions.odds import OddsResult, short_texts
from satpuzzle.questions.results import Result, SolveResult, UniqueResult

Drawable = Puzzle | AnySolution | Result


def draw(things: Drawable | Iterable[Drawable], output: Location | None = None) -> str:
    """A puzzle, a solution or a result as SVG, or many as a contact sheet; also to `output`."""
    from satpuzzle.families.svg import sheet

    many = [things] if isinstance(things, Puzzle | Solution | Result) else list(things)
    captions = [str(number) if len(many) > 1 else "" for number in range(1, len(many) + 1)]
    text = sheet([panel for c, thing in zip(captions, many) for panel in _panels(c, thing)])
    if output is not None:
        write_whole(output, [text.encode()])
    return text


def _panels(caption: str, thing: Drawable) -> Iterator[tuple[str, Picture]]:
    if isinstance(thing, UniqueResult) and len(thing.solutions) == 2:
        one, other = thing.solutions
        yield f"{caption} one".strip(), one.picture()
        yield "another", other.picture()
        if isinstance(one, BoardSolution):
            yield "they differ", one.picture().highlighting(one.differences(other))
    else:
        yield caption, _picture_of(thing) if isinstance(thing, Result) else thing.picture()


def _picture_of(result: Result) -> Picture:
    """A result with no solution is drawn as its puzzle."""
    puzzle = result.puzzle
    if isinstance(result, SolveResult | BestResult) and result.solution:
        return result.solution.picture()
    if isinstance(result, UniqueResult) and result.solutions:
        return result.solutions[0].picture()
    if isinstance(result, ExplainResult) and result.rows:
        return Clues("\n".join(result.rows)).picture()
    if not isinstance(result, OddsResult) or not result.count:
        return puzzle.picture()
    texts = short_texts(result.chances.values(), widest=5)

    def mark(chance: Fraction) -> Mark:
        certain = chance.denominator == 1  # a bare 0 or 1 would look like a clue
        return Mark("?", f"{100 * chance}%" if certain else texts[chance], heat(chance))

    blank = puzzle.picture()
    cells = result.chances if isinstance(puzzle, Clues) else blank.marks
    return replace(
        blank, marks={**blank.marks, **dict(zip(cells, map(mark, result.chances.values())))}
    )
