"""What does it look like?"""

from collections.abc import Iterable

from satpuzzle.families.base import Puzzle
from satpuzzle.families.picture import Picture
from satpuzzle.families.solution import AnySolution, Solution
from satpuzzle.files import Location, write_whole
from satpuzzle.questions.results import Result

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


def _panels(caption: str, thing: Drawable) -> list[tuple[str, Picture]]:
    return thing.panels(caption) if isinstance(thing, Result) else [(caption, thing.picture())]
