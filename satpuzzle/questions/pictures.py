"""What does it look like?"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePath

from satpuzzle.errors import PuzzleError
from satpuzzle.families.base import Puzzle
from satpuzzle.families.picture import Frame, Picture
from satpuzzle.families.solution import AnySolution, Solution
from satpuzzle.files import Location, exists, write_whole
from satpuzzle.questions.results import Result

Drawable = Puzzle | AnySolution | Result | Frame

SUFFIXES = ".svg", ".png", ".pdf", ".html"
MOST_FRAMES = 5000
NO_STEPS = "a page in HTML steps through explain, trace or Hanoi; try .svg or .png"


def draw(
    things: Drawable | Iterable[Drawable], output: Location | None = None, *, title: str = ""
) -> str:
    """A puzzle, a solution or a result as SVG, or many as a contact sheet; also to `output`.

    That is PNG or PDF if its name ends so. With ".html" it is a page, which is returned in place
    of the SVG, and steps through an explanation, a plan or the `frames()` of a trace.
    """
    from satpuzzle.pictures.svg import arranged, document

    many = [things] if isinstance(things, Puzzle | Solution | Result | Frame) else things
    suffix = PurePath(output or "").suffix.lower()
    if suffix == ".html":
        text = _stepping(iter(many), title)
        data = text.encode()
    else:
        many = list(many)
        captions = [str(number) if len(many) > 1 else "" for number in range(1, len(many) + 1)]
        figure = arranged([panel for pair in zip(captions, many) for panel in _panels(*pair)])
        text = document(figure)
        data = text.encode()
        if suffix in (".png", ".pdf"):
            from satpuzzle.formats import typeset

            data = typeset.picture(figure, "png" if suffix == ".png" else "pdf")
    if output is not None:
        write_whole(output, [data])
    return text


def _panels(caption: str, thing: Drawable) -> list[tuple[str, Picture]]:
    if isinstance(thing, Result):
        return thing.noted_panels(caption)
    if isinstance(thing, Frame):
        return [(caption, thing.picture)]
    return [
        (caption, (thing if isinstance(thing, Puzzle) else thing.puzzle).noted(thing.picture()))
    ]


def _stepping(things: Iterator[Drawable], title: str) -> str:
    from satpuzzle.formats import slides

    first = list(islice(things, 1))
    found = (frame for thing in chain(first, things) for frame in _frames(thing))
    frames = list(islice(found, MOST_FRAMES + 1))
    if not frames:
        raise PuzzleError(NO_STEPS)
    if len(frames) > MOST_FRAMES:
        frames[-1] = Frame(f"The page has only the first {MOST_FRAMES} steps.", frames[-2].picture)
    puzzle = getattr(first[0], "puzzle", None)
    title = title or (puzzle.name or puzzle.summary if puzzle else "Steps")
    return slides.page(PurePath(title).name if exists(title) else title, frames)


def _frames(thing: Drawable) -> Iterable[Frame]:
    if isinstance(thing, Frame):
        return [thing]
    return () if isinstance(thing, Puzzle) else thing.frames()
