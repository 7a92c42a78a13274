"""The Typer application, and how a command joins it. A command's docstring is its help."""

import inspect
from collections.abc import Callable
from typing import Annotated

import typer
from typer import Option

from satpuzzle.cli.parameters import spread

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


def command(name: str, *examples: str) -> Callable[[Callable[..., None]], None]:
    def register(function: Callable[..., None]) -> None:
        app.command(name, help=_with_examples(function, examples))(spread(function))

    return register


def _with_examples(function: Callable[..., None], examples: tuple[str, ...]) -> str:
    lines = "\n".join(f"  satpuzzle {example}" for example in examples)
    return f"{inspect.getdoc(function)}\n\n\b\nExamples:\n{lines}"


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"satpuzzle {version('satpuzzle')}")
        raise typer.Exit


@app.callback()
def overview(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Compile puzzles to SAT: solve them, count their solutions, verify uniqueness, export DIMACS.

    \b
    Examples:
      satpuzzle solve pentominoes:6x10
      satpuzzle count queens:1..12
      satpuzzle unique board.txt --total 10
      satpuzzle export queens:8 -o queens.cnf

    \b
    Exit status: 0 answered, 1 no, 2 bad input, 3 undecided, 4 our own fault.
    """
