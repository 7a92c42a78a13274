"""The rotations and reflections that keep a board's clues and its rules. Each one is proved to."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any

from satpuzzle.board import listed
from satpuzzle.engines.chooser import listing
from satpuzzle.engines.options import EngineOptions
from satpuzzle.errors import PuzzleError
from satpuzzle.geometry.lattice import is_corner, link
from satpuzzle.geometry.symmetry import BoardMotion, board_symmetries
from satpuzzle.grid import encode
from satpuzzle.grid.equivalence import Forms
from satpuzzle.grid.grounding import Fact
from satpuzzle.grid.holds import Evaluator
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.rules import broken_rule, quoted_rule
from satpuzzle.groups import TURNED_OR_MIRRORED, Equivalence
from satpuzzle.language.terms import Choice, Graph, Term, Truth
from satpuzzle.watch import Watch

POINTING = set("/\\│─◤◥◣◢←↑→↓↖↗↘↙^<>")
TRIED = 50  # solutions whose images are checked, where a rule can be neither matched nor negated


def symmetries(
    puzzle: Grid, equivalence: Equivalence = TURNED_OR_MIRRORED
) -> list[Callable[[Any], Any]]:
    for kind in puzzle.genre.answers.values():
        if POINTING & {kind.draw, *kind.marks, *kind.signs, *kind.looks}:
            cause = f"the signs of the {kind.name} point some way, and would have to turn too"
            raise PuzzleError(f"solutions cannot be taken up to symmetry, as {cause}")
    forms, cells = Forms(), dict.fromkeys(puzzle.board.cells, True)
    motions = board_symmetries(
        cells,
        lambda motion: Image(puzzle, motion, forms).is_the_same(),
        lattice=puzzle.board.lattice,
        equivalence=equivalence,
    )
    return [Image(puzzle, motion, forms).choice for motion in motions]


def _homes(puzzle: Grid, answer: str) -> dict[Any, Any]:
    """If the answer has one place in each region, which stands for it: that place, by cell."""
    places = set(puzzle.grounding.answers[answer])
    for name in (name for name, kind in puzzle.genre.clues.items() if kind.type == "regions"):
        regions = [(x, places.intersection(x)) for x in puzzle.grounding.regions(name)]
        if len(regions) == len(places) and all(len(own) == 1 for _, own in regions):
            return {cell: min(own) for region, own in regions for cell in region}
    return {}


class Image:
    """A puzzle under a motion that takes its board onto itself."""

    def __init__(self, puzzle: Grid, motion: BoardMotion, forms: Forms) -> None:
        self._puzzle, self._motion, self._forms = puzzle, motion, forms
        self._grounding, self._lattice = puzzle.grounding, puzzle.board.lattice
        self._moved: dict[Term | Graph, Any] = {}
        self._graphs: dict[Hashable, Graph] = {}
        corners = self._lattice.corners
        self._points: dict[Any, Any] = {cell: motion(cell) for cell in puzzle.board.cells}
        for cell in puzzle.board.cells:
            near = [cell, *self._lattice.around(cell)]
            for corner in corners(cell):
                images = (set(corners(motion(x))) for x in near if corner in corners(x))
                (self._points[corner],) = set.intersection(*images)
        self._homes = {name: _homes(puzzle, name) for name in puzzle.genre.answers}

    def choice(self, choice: Choice) -> Choice:
        return choice._replace(place=self._place_of(*choice[:2]))

    def is_the_same(self) -> bool:
        return self._keeps_the_places() and self._keeps_the_clues() and self._keeps_the_rules()

    def _place(self, place: Any) -> Any:
        """A point that is none of the board's, such as a graph's hub, stays."""
        if type(place[0]) is tuple:
            return link(*map(self._place, place))
        return self._points.get(place, place)

    def _place_of(self, answer: str, place: Any) -> Any:
        return self._homes[answer].get(moved := self._place(place), moved)

    def _keeps_the_places(self) -> bool:
        answers = self._grounding.answers.items()
        return all(self._place_of(name, at) in answer for name, answer in answers for at in answer)

    def _keeps_the_clues(self) -> bool:
        """As far as they have no direction. For the rest, the rules have to come out the same."""

        def moved(point: Any) -> Any:
            return self._points[point] if is_corner(point) else self._motion(point)

        return self._clues(moved) == self._clues(lambda point: point)

    def _clues(self, move: Callable[[Any], Any]) -> Counter[Hashable]:
        board, clues = self._puzzle.board, Counter[Hashable]()
        for name, kind in self._puzzle.genre.clues.items():
            if kind.type == "regions":
                regions = self._grounding.regions(name)
                clues.update((name, frozenset(map(move, region))) for region in regions)
                continue
            is_pointing = any(any(x.way) for x in kind.ornaments) or POINTING & set(kind.marks)
            is_sided = is_pointing or kind.before or kind.after
            for place, value in board.clues[name].items():
                cells = sum(listed.parts_of(kind, place), ()) if kind.is_listed else (place,)
                value = tuple(sorted(value)) if type(value) is tuple else value
                shown = None if kind.type == "arrows" else value
                clues[kind.type if is_sided else name, frozenset(map(move, cells)), shown] += 1
        return clues

    def _keeps_the_rules(self) -> bool:
        """Whether the image of every solution is one."""
        facts, watch = self._grounding.facts(Watch()), Watch()
        stated = {self._forms.of(fact.truth) for fact in facts}
        self._graphs = {self._forms.of(x): x for x in self._forms.graphs}
        images = [(fact, self._term(fact.truth)) for fact in facts]
        new = [(fact, image) for fact, image in images if self._forms.of(image) not in stated]
        whole = [fact for fact, image in new if isinstance(image, Term) and image.whole_rule]
        if whole:
            return self._refute(whole[0], watch)
        breaking = self._puzzle.breaking([image for _, image in new]) if new else None
        return not (breaking and self._solutions(breaking, 1, watch))

    def _refute(self, fact: Fact, watch: Watch) -> bool:
        found = self._solutions(self._puzzle, TRIED, watch)
        images = (frozenset(map(self.choice, choices)) for choices in found)
        if any(map(partial(broken_rule, self._puzzle), images)):
            return False
        if len(found) < TRIED:  # then these are all
            return True
        rule = quoted_rule(self._grounding, fact, Evaluator({}))
        raise PuzzleError(f"it could not be proved that a symmetry of the board keeps {rule}")

    @staticmethod
    def _solutions(puzzle: Grid, most: int, watch: Watch) -> list[frozenset[Choice]]:
        circuit = encode.encode(puzzle, watch)
        with closing(listing.solutions(circuit.model, EngineOptions("sat"), watch)) as steps:
            found = islice((step for _, step in steps if isinstance(step, tuple)), most)
            return [encode.choices(circuit.meanings_of(true)) for true in found]

    def _term(self, value: Any) -> Truth | Any:
        """The same of the moved unknowns. A graph's points move along, which changes no meaning."""
        if not isinstance(value, Term | Graph):
            return tuple(map(self._term, value)) if type(value) is tuple else value
        if value not in self._moved:
            self._moved[value] = self._graph(value) if type(value) is Graph else self._made(value)
        return self._moved[value]

    def _graph(self, graph: Graph) -> Graph:
        points, links = (
            {self._place(at): self._term(truth) for at, truth in own.items()}
            for own in (graph.points, graph.links)
        )
        return self._graphs.setdefault(self._forms.of(moved := Graph(points, links)), moved)

    def _made(self, term: Any) -> Term:
        args, place = term.args, self._place
        if term.op == "unknown":
            return self._grounding.answers[args[0]][self._place_of(*args[:2])]
        if term.op == "size":
            args = self._term(args[0]), place(args[1]), args[2] and frozenset(map(place, args[2]))
        elif term.op == "made_of":
            args = self._term(args[0]), tuple(frozenset(map(place, cells)) for cells in args[1])
        elif term.op == "paired":
            sides = (tuple((place(c), self._term(x)) for c, x in side) for side in args[:2])
            args = *sides, tuple((place(a), place(b)) for a, b in args[2])
        else:
            args = self._term(args)
        return self._grounding.term_like(term, args)
