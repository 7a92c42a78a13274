"""The commands that count: for whole tables, and for random solutions."""

from functools import partial
from typing import Annotated

from typer import Option

import satpuzzle
from satpuzzle.cli import batches, tables
from satpuzzle.cli.application import command
from satpuzzle.cli.parameters import (
    Json,
    OnePuzzle,
    PictureFile,
    Puzzles,
    Reading,
    Solving,
    UpTo,
)
from satpuzzle.cli.run import running
from satpuzzle.errors import PuzzleError


@command(
    "count",
    "count pentominoes:6x10 --up-to-symmetry",
    "count queens:1..12 --bfile",
    "count domino:2..6x2..6",
    "count queens:6,count=any --by objects",
)
def count(
    puzzles: Puzzles,
    reading: Reading,
    solving: Solving,
    up_to: UpTo,
    by: Annotated[
        str | None,
        Option(
            metavar="GROUP",
            help="A count for each: objects, pieces, gaps, or a genre's expression.",
        ),
    ] = None,
    bfile: Annotated[bool, Option("--bfile", help="Print a range as an OEIS b-file.")] = False,
    recurrence: Annotated[
        bool, Option("--recurrence", help="After a range, give the recurrence of its counts.")
    ] = False,
    checkpoint: Annotated[
        str | None,
        Option(metavar="PATH", help="Record the work, and resume. A folder for several."),
    ] = None,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="Of a Dask scheduler.")] = None,
    estimate: Annotated[bool, Option("--estimate", help="Only predict count and time.")] = False,
    limit: Annotated[int | None, Option(metavar="N", help="Stop at so many.")] = None,
    json: Json = False,
) -> None:
    """Count the solutions."""
    with running(puzzles[0], json) as run:
        options, entries = run.options(solving, up_to), run.entries(puzzles, reading)
        if bfile + recurrence + estimate + (by is not None) + (limit is not None) > 1:
            raise PuzzleError(
                "give only one of --bfile, --by, --estimate, --limit and --recurrence"
            )
        count = partial(satpuzzle.count, checkpoint=checkpoint, cluster=cluster, **options)
        if by is not None:
            if checkpoint is not None and len(entries) > 1:
                raise PuzzleError("with --by, a checkpoint is for one puzzle")
            ask = partial(satpuzzle.count_by, by=by, checkpoint=checkpoint, cluster=cluster)
            tables.print_groups(run, entries, partial(ask, **options))
        elif limit is not None:
            batches.answer_each(run, entries, partial(count, limit=limit), is_count=True)
        elif estimate or not (bfile or recurrence or len(entries) > 1 or entries[0].terms):
            for entry in entries:
                run.answer(entry, partial(count, estimate=estimate))
        else:
            from satpuzzle.questions.tables import Table

            table = Table(entries, checkpoint, cluster)
            if bfile:
                tables.print_bfile(run, entries, partial(table.count, **options))
            elif recurrence:
                tables.print_recurrence(run, entries, partial(table.count, **options))
            else:
                tables.print_counts(
                    run, entries, partial(table.count, **options), table.shares_work
                )


@command(
    "sample",
    "sample domino:8x8 --seed 1",
    "sample queens:10 -n 6 --picture queens.svg",
    "sample queens:30 --approximate",
)
def sample(
    puzzle: OnePuzzle,
    reading: Reading,
    solving: Solving,
    n: Annotated[int, Option("-n", metavar="N", help="How many.")] = 1,
    seed: Annotated[int | None, Option(metavar="S", help="To repeat them.")] = None,
    approximate: Annotated[
        bool, Option("--approximate", help="Without a count: varied, but not uniform.")
    ] = False,
    picture: PictureFile = None,
    directions: Annotated[
        bool, Option("--directions", help="In pictures, colour pieces by how they lie.")
    ] = False,
    json: Json = False,
) -> None:
    """Draw solutions at random, each as likely as any other."""
    with running(puzzle, json) as run, run.picturing(picture):
        entry, options = run.only_entry(puzzle, reading), run.options(solving)
        if directions and satpuzzle.load(entry).kind != "tiling":
            raise PuzzleError("--directions is for tilings")
        result = satpuzzle.sample(entry, n, seed=seed, approximate=approximate, **options)
        batches.print_samples(run, result, directions)
