"""The commands for players and setters of clue boards."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

import satpuzzle
from satpuzzle.cli.application import command
from satpuzzle.cli.batches import answer_each
from satpuzzle.cli.parameters import Jobs, Json, PictureFile, Puzzles, Reading, Solving, Timeout
from satpuzzle.cli.run import running
from satpuzzle.questions.options import GENERATE_TIMEOUT


@command("explain", "explain board.txt --total 10", "explain board.txt --hint")
def explain(
    puzzles: Puzzles,
    reading: Reading,
    hint: Annotated[bool, Option("--hint", help="Give only the next step.")] = False,
    assume_unique: Annotated[
        bool, Option("--assume-unique", help="Also reason from there being one solution.")
    ] = False,
    play: Annotated[bool, Option("--play", help="Play a Mines game ID to its end.")] = False,
    timeout: Timeout = None,
    jobs: Jobs = None,
    picture: PictureFile = None,
    json: Json = False,
) -> None:
    """Find every forced cell with its reason, easiest first, and grade the board."""
    from satpuzzle.cli.explaining import explanation

    with running(puzzles[0], json, explanation) as run, run.picturing(picture):
        run.options(Solving(jobs=jobs))
        ask = partial(
            satpuzzle.explain,
            hint=hint,
            assume_unique=assume_unique,
            play=play,
            timeout=timeout,
            progress=run.bar.update,
        )
        answer_each(run, run.entries(puzzles, reading), ask)


@command("odds", "odds position.txt --total 99")
def odds(
    puzzles: Puzzles,
    reading: Reading,
    solving: Solving,
    picture: PictureFile = None,
    json: Json = False,
) -> None:
    """Give each cell's exact chance of an object, and name the safest."""
    from satpuzzle.cli.heat_map import heat_map

    with running(puzzles[0], json, heat_map) as run, run.picturing(picture):
        ask = partial(satpuzzle.odds, **run.options(solving))
        answer_each(run, run.entries(puzzles, reading), ask)


@command(
    "generate",
    "generate minesweeper:9x9 --objects 20 --grade hard --seed 1",
    "generate tentaizu:7x7 -n 10 > book.txt",
    "generate mosaic --from picture.txt --grade easy",
)
def generate(
    name: Annotated[str, Argument(metavar="RULE:SIZE", help="minesweeper, tentaizu or mosaic.")],
    objects: Annotated[int | None, Option(metavar="N", help="How many are hidden.")] = None,
    grade: Annotated[
        str | None, Option(metavar="NAME", help="easy, medium, hard or expert.")
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Repeat a run.")] = None,
    n: Annotated[int, Option("-n", metavar="N", help="How many boards.")] = 1,
    density: Annotated[
        float, Option(metavar="SHARE", help="Least share of cells with a clue.")
    ] = 0,
    trial_depth: Annotated[int | None, Option(metavar="N", help="Most clues in a trial.")] = None,
    layout: Annotated[
        str | None, Option("--from", metavar="FILE", help="The hidden picture.")
    ] = None,
    neighbours: Annotated[str, Option(metavar="NAME", help="king, edge or knight.")] = "king",
    timeout: Timeout = GENERATE_TIMEOUT,
    jobs: Jobs = None,
    picture: PictureFile = None,
    json: Json = False,
) -> None:
    """Make boards with exactly one solution, as a puzzle file."""
    with running(name, json) as run, run.picturing(picture):
        boards = satpuzzle.generate(
            name,
            objects=objects,
            grade=grade,
            seed=seed,
            n=n,
            density=density,
            trial_depth=trial_depth,
            layout=layout,
            neighbours=neighbours,
            timeout=timeout,
            jobs=jobs,
            progress=run.bar.update,
        )
        # A board that was not found goes to standard error, so the output stays a puzzle file.
        for result in boards:
            if run.as_json:
                run.show(result)
            elif result:
                run.print(result.text.splitlines())
                run.keep(result)
            else:
                run.remark(*run.describe(result))
                run.note(result)
