"""The commands for players and setters."""

from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

import satpuzzle
from satpuzzle.cli.application import command
from satpuzzle.cli.batches import answer_each
from satpuzzle.cli.parameters import Jobs, Json, PictureFile, Puzzles, Reading, Solving, Timeout
from satpuzzle.cli.run import running
from satpuzzle.errors import PuzzleError
from satpuzzle.formats.entry import Entry
from satpuzzle.questions.options import BOOKLET_TIMEOUT, GENERATE_TIMEOUT
from satpuzzle.questions.results import Result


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

    with running(puzzles[0], json, explanation) as run, run.picturing(picture, steps="always"):
        run.options(Solving(jobs=jobs))
        ask = partial(
            satpuzzle.explain,
            hint=hint,
            assume_unique=assume_unique,
            play=play,
            timeout=timeout,
            progress=run.bar.update,
        )

        def explained(entry: Entry, **options: Any) -> Result:
            result = ask(entry, **options)
            run.warn(entry.name, result.doubts)
            return result

        answer_each(run, run.entries(puzzles, reading), explained)


@command("candidates", "candidates board.txt", "candidates board.txt --picture marks.svg")
def candidates(
    puzzles: Puzzles,
    reading: Reading,
    solving: Solving,
    picture: PictureFile = None,
    json: Json = False,
) -> None:
    """Show exactly what is still possible at each place, and which lines are forced."""
    with running(puzzles[0], json) as run, run.picturing(picture, steps="never"):
        ask = partial(satpuzzle.candidates, **run.options(solving))
        answer_each(run, run.entries(puzzles, reading), ask)


@command("odds", "odds position.txt --total 99")
def odds(
    puzzles: Puzzles,
    reading: Reading,
    solving: Solving,
    picture: PictureFile = None,
    json: Json = False,
) -> None:
    """Give the exact chance of each cell or line; on a clue board, name the safest."""
    from satpuzzle.cli.heat_map import heat_map

    with running(puzzles[0], json, heat_map) as run, run.picturing(picture, steps="never"):
        ask = partial(satpuzzle.odds, **run.options(solving))
        answer_each(run, run.entries(puzzles, reading), ask)


@command(
    "generate",
    "generate sudoku:9x9 --grade medium",
    "generate minesweeper:9x9 --objects 20 --grade hard --seed 1",
    "generate tentaizu:7x7 -n 10 > book.txt",
    "generate mosaic --from picture.txt --grade easy",
)
def generate(
    name: Annotated[
        str,
        Argument(
            metavar="RULE:SIZE", help="A genre or its file, a clue board, chess pieces or a tiling."
        ),
    ],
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
    symmetry: Annotated[
        str | None, Option(metavar="NAME", help="Of the clues: none, rotate or mirror.")
    ] = None,
    fewest: Annotated[bool, Option("--fewest", help="Keep trying for fewer clues.")] = False,
    technique: Annotated[
        str | None, Option(metavar="NAME", help="One that it needs, such as x-wing.")
    ] = None,
    theme: Annotated[
        str | None, Option(metavar="FILE", help="A board with a ? wherever a clue must stand.")
    ] = None,
    no_total: Annotated[bool, Option("--no-total", help="Do without the total.")] = False,
    timeout: Timeout = GENERATE_TIMEOUT,
    jobs: Jobs = None,
    picture: PictureFile = None,
    json: Json = False,
) -> None:
    """Make boards with exactly one solution, as a puzzle file."""
    with running(name, json) as run, run.picturing(picture, steps="never"):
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
            symmetry=symmetry,
            fewest=fewest,
            technique=technique,
            theme=theme,
            total=not no_total,
            timeout=timeout,
            jobs=jobs,
            progress=run.bar.update,
        )
        # A board that was not found goes to standard error, so the output stays a puzzle file.
        for result in boards:
            run.warn(result.puzzle.name, result.warnings)
            if run.as_json:
                run.show(result)
            elif result:
                run.print(result.text.splitlines())
                run.keep(result)
            else:
                run.remark(*run.describe(result))
                run.note(result)


@command(
    "booklet", "booklet book.txt -o book.pdf --paper 6x9", "booklet *.txt -o class.pdf --per-page 2"
)
def booklet(
    puzzles: Puzzles,
    reading: Reading,
    output: Annotated[str, Option("--output", "-o", metavar="FILE.pdf", help="Where to write it.")],
    title: Annotated[str, Option(metavar="TEXT", help="On the first page.")] = "Puzzles",
    paper: Annotated[
        str, Option(metavar="NAME", help="a4 or letter; or a book's size, such as 6x9 or a5.")
    ] = "a4",
    book: Annotated[
        bool, Option("--book", help="With a title page, contents and chapters.")
    ] = False,
    author: Annotated[str, Option(metavar="TEXT", help="On a book's title page.")] = "",
    per_page: Annotated[
        int | None, Option(metavar="N", help="The most puzzles on a page, up to 12.")
    ] = None,
    no_answers: Annotated[bool, Option("--no-answers", help="Leave the answers out.")] = False,
    timeout: Timeout = BOOKLET_TIMEOUT,
    json: Json = False,
) -> None:
    """Make a PDF to print: rules, numbered and graded puzzles, and answers at the back."""
    with running(output, json) as run:
        results = satpuzzle.booklet(
            run.entries(puzzles, reading),
            output,
            title=title,
            paper=paper,
            book=book,
            author=author,
            per_page=per_page,
            answers=not no_answers,
            timeout=timeout,
            progress=run.bar.update,
        )
        for result in results:
            run.print(["".join(result.json_chunks()) if json else result.headline])
            run.warn(result.puzzle.name, result.doubts)


@command("studio", "studio", "studio nurikabe", "studio board.txt --port 8600 --no-browser")
def studio(
    reading: Reading,
    puzzle: Annotated[
        str | None, Argument(metavar="[PUZZLE]", help="A puzzle to open, or a genre to start on.")
    ] = None,
    port: Annotated[
        int | None, Option(metavar="N", help="On this machine; 0 for any that is free.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    store: Annotated[
        str | None, Option(metavar="FILE", help="Keep the boards here, not in your data folder.")
    ] = None,
) -> None:
    """Draw a puzzle on a local page, and see at once whether it is unique."""
    with running(puzzle or "the studio", False) as run:

        def ready(address: str) -> None:
            run.print([address])
            run.remark("The studio is at this address. Every edit is saved. Ctrl-C ends it.")

        if (is_read := reading != Reading()) and puzzle is None:
            raise PuzzleError("these options say how to read a puzzle, and none is given")
        source = run.only_entry(puzzle, reading) if puzzle and is_read else puzzle
        satpuzzle.serve_studio(source, port=port, browser=not no_browser, store=store, ready=ready)
