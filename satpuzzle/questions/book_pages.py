"""The contents of a booklet's pages, as `formats/booklet.typ` takes them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple

from satpuzzle.families.base import Briefing
from satpuzzle.families.picture import Picture
from satpuzzle.pictures import paper
from satpuzzle.pictures.paper import Extent, Page
from satpuzzle.pictures.svg import arranged, document
from satpuzzle.words import printable

TRAY_WIDTH = 430  # in the units of an SVG

Json = dict[str, Any]


class Printed(NamedTuple):
    """A board on a page."""

    heading: str
    remark: str
    conditions: str
    picture: Picture
    is_small: bool = False

    def drawn(self) -> tuple[Json, Extent]:
        picture = self.picture.in_black()
        figure, own = arranged([("", picture)], TRAY_WIDTH), picture.figure()
        top, _, bottom, _ = picture.bounds()
        cell = own.height / (bottom - top) if own else picture.cell_size
        words = {key: printable(getattr(self, key)) for key in ("heading", "remark", "conditions")}
        extent = Extent(figure.width / cell, figure.height / cell)
        most = extent.width * (paper.LARGEST_ANSWER if self.is_small else paper.LARGEST)
        size = {
            "width": figure.width,
            "height": figure.height,
            "most": most,
        }
        return words | size | {"svg": document(figure), "is_small": self.is_small}, extent


class Example(NamedTuple):
    puzzle: Printed
    answer: Printed
    steps: Sequence[str]


class Item(NamedTuple):
    """A puzzle of the booklet."""

    number: int
    briefing: Briefing
    grade: str | None
    doubt: str
    puzzle: Picture
    answer: Picture

    @property
    def rules(self) -> tuple[str, ...]:
        return tuple(filter(None, [self.briefing.rules, *self.briefing.additions]))


class Pages:
    """`cells` gathers the side of a cell as printed, by the puzzle's number."""

    def __init__(self, page: Page, per_page: int | None) -> None:
        self._page, self._per_page = page, per_page or (2 if page.width < paper.NARROW else 4)
        self.cells: dict[int, float] = {}

    def handouts(self, items: Sequence[Item]) -> list[Json]:
        """Each sheet has the rules of the puzzles on it."""
        sheets = self._puzzles(items, True, paper.HEADING + paper.RULES)
        return [sheet | {"rules": _rules_of(own)} for sheet, own in sheets]

    def chapter(self, items: Sequence[Item], example: Example | None) -> Json:
        sections = [
            [
                (grade or "ungraded").capitalize(),
                [x for x, _ in self._puzzles(list(own), False, paper.HEADING)],
            ]
            for grade, own in groupby(items, key=lambda item: item.grade)
        ]
        rules = list(map(printable, items[0].rules))
        solved = example and {
            "columns": 2,
            "rows": 1,
            "boards": [x.drawn()[0] for x in example[:2]],
        }
        start = {"example": solved, "steps": list(map(printable, example.steps if example else ()))}
        return start | {
            "name": printable(items[0].briefing.name),
            "rules": rules,
            "sections": sections,
        }

    def answers(self, items: Sequence[Item]) -> list[Json]:
        boards = [
            Printed(f"{x.number}. {x.briefing.name}", x.doubt, "", replace(x.answer, tray=()), True)
            for x in items
        ]
        return [
            x[0] for x in self._sheets(boards, paper.MOST_A_PAGE, paper.READABLE, paper.HEADING)
        ]

    def _puzzles(
        self, items: Sequence[Item], is_named: bool, above: float
    ) -> Iterator[tuple[Json, Sequence[Item]]]:
        boards = [
            Printed(
                f"{x.number}. {x.briefing.name}" if is_named else str(x.number),
                (x.grade or "") * is_named,
                "; ".join(x.briefing.conditions),
                x.puzzle,
            )
            for x in items
        ]
        for sheet, span, cell in self._sheets(boards, self._per_page, paper.WRITABLE, above):
            self.cells |= dict.fromkeys((item.number for item in items[span]), cell)
            yield sheet, items[span]

    def _sheets(
        self, boards: Sequence[Printed], most: int, least_cell: float, above: float
    ) -> Iterator[tuple[Json, slice, float]]:
        drawn, start = [board.drawn() for board in boards], 0
        extents = [extent for _, extent in drawn]
        for number, layout in paper.paginated(extents, most, least_cell, self._page, above):
            span = slice(start, start := start + number)
            own = [board for board, _ in drawn[span]]
            sheet = {"columns": layout.columns, "rows": layout.rows, "boards": own, "rules": []}
            yield sheet, span, layout.cell


def _rules_of(items: Sequence[Item]) -> list[list[str]]:
    """If two puzzles of one name have different rules, each says which it is for."""
    numbers: dict[tuple[str, str], list[str]] = {}
    for item in items:
        numbers.setdefault((item.briefing.name, " ".join(item.rules)), []).append(str(item.number))
    names = [name for name, _ in numbers]
    return [
        [printable(name + f" ({', '.join(its)})" * (names.count(name) > 1)), printable(words)]
        for (name, words), its in numbers.items()
    ]
