"""Output that is more than a result a puzzle: tables, b-files, listings and folders of formulas."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

from satpuzzle.cli.report import shown, table_heading, table_row
from satpuzzle.cli.run import Run
from satpuzzle.errors import OutOfTime, PuzzleError, Undecided
from satpuzzle.files import STANDARD_INPUT, file_name, make_folder
from satpuzzle.formats.entry import Entry
from satpuzzle.questions.compare import Comparison
from satpuzzle.questions.export import ExportResult
from satpuzzle.questions.listing import Listing
from satpuzzle.questions.results import Interrupted, Result
from satpuzzle.watch import Watch


def print_counts(
    run: Run, entries: list[Entry], count: Callable[[Entry], Result], as_table: bool
) -> None:
    if as_table and not run.as_json and any(entry.term is not None for entry in entries):
        width = max(len(entry.name) for entry in entries)
        run.print([table_heading(width)])
        run.describe = lambda result: [table_row(result, width)]
    run.answer_each(entries, count)


def print_bfile(run: Run, entries: list[Entry], count: Callable[[Entry], Result]) -> None:
    """A b-file has no holes, so it ends at the first term that is not known."""
    terms = [entry.term for entry in entries]
    if None in terms or terms != list(range(terms[0] or 0, (terms[-1] or 0) + 1)):
        entries[0].load()  # if it is a bad name, that is the thing to say
        raise PuzzleError("--bfile needs one range of sizes, such as queens:1..12")
    if run.as_json:
        raise PuzzleError("--bfile and --json are two formats; give one")
    for entry in entries:
        run.describe = partial(_bfile_line, entry.term)
        run.show(count(entry))
        if run.status:
            return


def _bfile_line(term: int | None, result: Result) -> list[str]:
    return [f"{term} {result.to_json()['count']}" if result else f"# {term} is undecided"]


def print_listing(run: Run, listing: Listing) -> None:
    try:
        with closing(listing):
            for solution in listing:
                if run.as_json:
                    run.show(listing.as_result(solution))
                else:
                    run.print(shown(solution), apart=True)
                    run.keep(solution)
    except OutOfTime as error:
        if isinstance(error, Undecided):
            run.remark(str(error))
    except KeyboardInterrupt:
        raise Interrupted(listing.result) from None
    run.show(listing.result)


def print_comparison(run: Run, rows: Iterable[Comparison]) -> None:
    """A row that runs out of time is a finding, so the exit status stays 0."""
    line = "{:12} {:12} {:>10} {:>10}  {:8} {:>8}".format
    if not run.as_json:
        run.print([line("encoding", "solver", "variables", "clauses", "answer", "seconds")])
    for row in rows:
        sizes = ("-" if size is None else size for size in (row.variables, row.clauses))
        seconds = "-" if row.seconds is None else f"{row.seconds:.3f}"
        words = f"{line(row.encoding, row.solver, *sizes, row.status, seconds)}  {row.reason or ''}"
        run.print(["".join(row.json_chunks()) if run.as_json else words.rstrip()])


def export_all(
    run: Run,
    source: str,
    entries: list[Entry],
    output: str | None,
    suffix: str,
    export: Callable[..., ExportResult],
    timeout: float | None,
) -> None:
    several = len(entries) > 1 or entries[0].term is not None
    if output in (None, STANDARD_INPUT):
        if several or run.as_json:
            raise PuzzleError(
                "several formulas need -o FOLDER" if several else "--json needs -o FILE"
            )
        _export_to_output(run, partial(export, entries[0]), timeout)
        return
    target = Path(output or ".")
    if several or target.is_dir() or str(output).endswith("/"):
        make_folder(target)
        run.answer_each(
            entries, lambda entry: export(entry, target / file_name(entry.name, suffix))
        )
    elif target.exists() and Path(source).exists() and target.samefile(source):
        raise PuzzleError(f"{output} is the puzzle itself; give -o another name")
    else:
        run.answer_each(entries, lambda entry: export(entry, target))


def _export_to_output(run: Run, export: Callable[[], ExportResult], timeout: float | None) -> None:
    watch = Watch(timeout)
    result = export()
    try:
        if result:
            run.write(watch.through(result.lines(), 4096))
    except OutOfTime:
        result = ExportResult(
            puzzle=result.puzzle, status="unknown", reason="the output is cut short"
        )
    if not result:
        run.remark(*run.describe(result))
        run.note(result)
