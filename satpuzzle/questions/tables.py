"""The counts of a short name's ranges. The lengths of a strip share one sweep."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from satpuzzle.engines.contract import Method, Tally
from satpuzzle.engines.strips import with_any_end
from satpuzzle.errors import LimitError, OutOfTime, PuzzleError
from satpuzzle.families.base import Puzzle
from satpuzzle.file_use import in_use
from satpuzzle.files import Location, make_folder
from satpuzzle.formats.entry import Entry
from satpuzzle.formats.sources import Source, entries
from satpuzzle.questions.batch import Batch
from satpuzzle.questions.count import count
from satpuzzle.questions.options import Options, equivalence_in
from satpuzzle.questions.question import Question
from satpuzzle.questions.results import CountResult
from satpuzzle.questions.timing import Unread

if TYPE_CHECKING:
    from satpuzzle.engines.sweep.forks import Fork

SHORTEST_STRIP = 8  # terms; fewer are as quickly counted one by one
PATIENCE = 10  # seconds, for a sweep whose solutions might be few enough to search
BEYOND_SEARCH = 10**12


@dataclass(frozen=True)
class NoCells(Unread):
    """Stands for a board with a side of 0."""

    kind = "empty"


def table(
    puzzles: Source,
    *,
    checkpoint: Location | None = None,
    cluster: Any = None,
    **options: Unpack[Options],
) -> Iterator[CountResult]:
    """The count of each puzzle that a name such as "domino:4x1..100" or a file holds, in order.

    For several puzzles `checkpoint` is a folder, which gets a file for each.
    """
    found = entries(puzzles, {})
    options.setdefault("batch", Batch())
    whole = Table(found, checkpoint, cluster)
    return (whole.count(entry, **options) for entry in found)


class Table:
    def __init__(self, found: Sequence[Entry], checkpoint: Location | None, cluster: Any) -> None:
        self._checkpoint, self._cluster = checkpoint, cluster
        with in_use() as self._use:
            self._is_folder = checkpoint is not None and len(found) > 1
        if self._is_folder:
            if Path(checkpoint or "").is_file():
                raise PuzzleError(f"{checkpoint} is a file; several puzzles need a folder")
            names = dict.fromkeys(entry.name for entry in found)
            self._use.writes_into(checkpoint or "", names, [".db"], "a checkpoint")
            make_folder(Path(checkpoint or ""))
        rows: dict[object, list[Entry]] = defaultdict(list)
        source = 0
        for entry in found:
            source += bool(entry.terms) and entry.term == entry.terms[-1].values[0]
            if entry.terms and not entry.count_if_empty:
                rows[source].append(entry)
        long_rows = [row for row in rows.values() if len(row) >= SHORTEST_STRIP]
        self._rows = {entry.name: row for row in long_rows for entry in row}
        self._forks: dict[str, Fork] = {}
        self._swept: dict[str, tuple[Puzzle, int, bool]] = {}

    def shares_work(self) -> bool:
        """Whether the counts have to be made in one process."""
        return bool(self._swept or self._forks or self._rows or self._checkpoint or self._cluster)

    def count(self, entry: Entry, **options: Unpack[Options]) -> CountResult:
        if entry.count_if_empty:
            empty = NoCells(name=entry.name)
            return CountResult(
                puzzle=empty, status="counted", count=entry.count_if_empty(), seconds=0
            )
        seconds = self._sweep(self._rows[entry.name], options) if entry.name in self._rows else 0
        if entry.name not in self._swept:
            if batch := options.get("batch"):
                batch.fork = self._forks.pop(entry.name, None)
            return count(entry, checkpoint=self._path(entry.name), cluster=self._cluster, **options)
        puzzle, known, is_resumed = self._swept.pop(entry.name)
        question = Question(puzzle, options)
        question.route.method = Method("sweep")

        def decide() -> CountResult:
            if not known:
                question.say_why_none()
            question.confirm_count(known)
            result = question.result(
                CountResult, "counted", count=known, resumed=is_resumed or None
            )
            return replace(result, seconds=seconds + (result.seconds or 0))

        return question.answer(decide, lambda: question.result(CountResult, "unknown"))

    def _path(self, name: str) -> Location | None:
        is_in_folder = self._is_folder and self._checkpoint is not None
        return (
            self._use.path_for(name, self._checkpoint or "", ".db")
            if is_in_folder
            else self._checkpoint
        )

    def _sweep(self, row: list[Entry], options: Options) -> float:
        """Returns the seconds. What cannot be done this way is left to be counted by itself."""
        for entry in row:
            self._rows.pop(entry.name, None)
        if any(equivalence_in(options)):
            return 0
        try:
            question = Question(row[-1].load(), options)
            axis = _axis(question.puzzle, row[-2].load())
        except PuzzleError:
            return 0
        if axis is None or question.options.engine not in ("auto", "sweep"):
            return 0
        if question.family.shares_lengths:
            from satpuzzle.engines.sweep.forks import Fork

            self._forks |= dict.fromkeys((entry.name for entry in row), Fork())
            return 0
        try:
            counts = question.watch.enforce(lambda: self._by_length(question, axis))
        except (LimitError, OutOfTime) as error:
            question.watch.log(f"each length is counted by itself: {error}")
            return 0
        for entry in row if counts is not None else ():
            if _axis(question.puzzle, puzzle := entry.load()) == axis or entry is row[-1]:
                left_off = _size(question.puzzle)[axis] - _size(puzzle)[axis]
                self._swept[entry.name] = (
                    puzzle,
                    (counts or {}).get(left_off, 0),
                    question.is_resumed,
                )
        return question.result(CountResult, "counted").seconds or 0

    def _by_length(self, question: Question, axis: int) -> Mapping[int, int] | None:
        from satpuzzle.questions.long_counts import long_sweep

        if not (strip := question.family.strip(question.puzzle, axis, question.watch)):
            return None
        question.watch.log("one sweep counts every length")
        model, tally = with_any_end(*strip)
        path = self._path(f"{question.puzzle.name}-lengths")
        with long_sweep(question, model, "at every length", path, self._cluster) as sweep:
            is_named = question.options.engine == "sweep"
            return question.followed(_unless_slow(sweep.totals(tally, question.watch), is_named))


def _unless_slow(
    work: Generator[Tally, None, dict[int, int]], insists: bool
) -> Generator[tuple[Method, Tally], None, dict[int, int]]:
    with closing(work):
        while True:
            try:
                tally = next(work)
            except StopIteration as stop:
                return dict(stop.value)
            is_slow = tally.expected is not None and tally.forecast > PATIENCE
            if is_slow and not insists and (tally.expected or 0) < BEYOND_SEARCH:
                raise LimitError("the search may be quicker")
            yield Method("sweep"), tally


def _size(puzzle: Puzzle) -> Sequence[int]:
    return getattr(puzzle, "size", ())


def _axis(long: Puzzle, short: Puzzle) -> int | None:
    """The longest axis of the first, if the second differs only in being shorter along it."""
    size, other = _size(long), _size(short)
    differing = [axis for axis, (a, b) in enumerate(zip(size, other)) if a != b]
    if not size or differing != [size.index(max(size))]:
        return None
    keys = (key.name for key in long.file_keys() if key.name != "board")
    return differing[0] if all(getattr(long, x) == getattr(short, x) for x in keys) else None
