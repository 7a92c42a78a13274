"""Counts on the screen: lines, tables, grids, groups and b-files."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from satpuzzle.cli.batches import answer_each
from satpuzzle.cli.run import Exit, Run
from satpuzzle.errors import PuzzleError
from satpuzzle.formats.entry import Entry
from satpuzzle.questions.results import CountResult, Result
from satpuzzle.words import counted, digits, printable

Count = Callable[..., Result]


def print_counts(run: Run, entries: list[Entry], count: Count, alone: Callable[[], bool]) -> None:
    """`alone` says whether the counts that are left have to be made in this process."""
    if run.as_json or not any(entry.terms for entry in entries):
        answer_each(run, entries, count, True, alone)
    elif _is_grid(entries):
        _print_grid(run, entries, count, alone)
    else:
        width = max(len(entry.name) for entry in entries)
        run.print([f"{'puzzle':{width}}  {'solutions':>20}  {'engine':9}  checked by  seconds"])
        run.describe = lambda result: [_row(result, width)]
        answer_each(run, entries, count, True, alone)


def _row(result: Result, width: int) -> str:
    name, seconds = printable(result.puzzle.name), result.seconds or 0
    engines = f"{result.engine or '-':9}  {result.checked_by or '-':10}"
    return f"{name:{width}}  {_number(result):>20}  {engines}  {seconds:7.2f}"


def _number(result: Result) -> str:
    if isinstance(result, CountResult) and result.count is not None:
        return digits(result.count)
    return f"at least {digits(result.at_least or 0)}"


def _is_grid(entries: Sequence[Entry]) -> bool:
    terms = entries[0].terms
    return len(terms) == 2 and len(entries) == len(terms[0].values) * len(terms[1].values)


def _print_grid(run: Run, entries: list[Entry], count: Count, alone: Callable[[], bool]) -> None:
    """A row for each value of the first range. It is printed at the end, or at Ctrl-C."""
    describe, lines = run.describe, list[str]()
    run.describe, run.collected = lambda result: [f"{result.puzzle.name}\t{_number(result)}"], lines
    try:
        answer_each(run, entries, count, True, alone)
    finally:
        run.describe, run.collected = describe, None
        known, (rows, columns) = dict(x.split("\t") for x in lines), entries[0].terms
        numbers = iter([known.get(entry.name, "?") for entry in entries])
        grid = [["", *map(str, columns.values)]]
        grid += [[str(row), *(next(numbers) for _ in columns.values)] for row in rows.values]
        widths = [max(map(len, column)) for column in zip(*grid)]
        run.print("  ".join(map(str.rjust, row, widths)) for row in grid)


def print_groups(run: Run, entries: list[Entry], count_by: Callable[[Entry], list[Any]]) -> None:
    for entry in entries:
        with run.surviving(entry.name):
            results = count_by(entry)
            if run.as_json or not results[0].count:
                for result in results:
                    run.show(result)
                continue
            rows = [(printable(result.label), digits(result.count)) for result in results]
            left, right = (max(map(len, column)) for column in zip(*rows))
            total = sum(result.count for result in results)
            whole = replace(results[0], count=total, label=f"{counted(len(rows), 'group')}")
            run.print([*(f"{a:{left}}  {b:>{right}}" for a, b in rows), whole.headline])


def print_recurrence(run: Run, entries: list[Entry], count: Count) -> None:
    from satpuzzle.questions.recurrence import recurrence

    if any(len(entry.terms) != 1 for entry in entries) or not _is_one_range(entries):
        _refuse(entries[0], "--recurrence needs one range, as in domino:4x1..40")
    first, results = next(_sequence(entries))[0], list[Any]()

    def kept(*arguments: Any, **options: Any) -> Result:
        results.append(count(*arguments, **options))
        return results[-1]  # type: ignore[no-any-return]

    print_counts(run, entries, kept, lambda: True)
    if not run.status:
        found = recurrence(results, first)
        run.print([json.dumps(found.to_json())] if run.as_json else found.lines())
        run.worsen(Exit.ANSWERED if found else Exit.UNDECIDED)


def print_bfile(run: Run, entries: list[Entry], count: Count) -> None:
    """A b-file has no holes, so it ends at the first term that is not known."""
    if run.as_json:
        raise PuzzleError("--bfile and --json are two formats; give one")
    for index, entry in _sequence(entries):
        run.describe = partial(_bfile_line, index)
        run.show(count(entry))
        if run.status:
            return


def _sequence(entries: list[Entry]) -> Iterator[tuple[int, Entry]]:
    """A range with a step is numbered in steps. Two ranges are read by whole antidiagonals."""
    terms = entries[0].terms
    if all(len(entry.terms) == 1 for entry in entries) and _is_one_range(entries):
        return enumerate(entries, terms[0].value // terms[0].values.step)
    if not _is_grid(entries):
        _refuse(
            entries[0], "--bfile needs one range or two, as in queens:1..12 or domino:1..9x1..9"
        )
    rows, columns = (len(term.values) for term in terms)
    places = (row * columns + n - row for n in range(min(rows, columns)) for row in range(n + 1))
    return enumerate((entries[place] for place in places), min(terms[0].value, 1))


def _is_one_range(entries: Sequence[Entry]) -> bool:
    """Or several that go on from each other, in names that differ only in that number."""
    first, step = entries[0].terms[0].value, entries[0].terms[0].values.step
    numbers = zip(*(re.findall(r"[0-9]+|[^0-9]+", entry.name) for entry in entries))
    varying = [own for own in numbers if len(set(own)) > 1]
    terms = tuple([str(first + step * n) for n in range(len(entries))])
    return [str(entry.term) for entry in entries] == list(terms) and set(varying) <= {terms}


def _refuse(first: Entry, cause: str) -> NoReturn:
    if not first.count_if_empty:
        first.load()  # if it is a bad name, that is the thing to say
    raise PuzzleError(cause)


def _bfile_line(index: int, result: Result) -> list[str]:
    return [f"{index} {_number(result)}" if result else f"# {index} is undecided"]
