"""The command line: it parses, calls the API and prints."""

import gc
import io
import os
import signal
import sys
from pathlib import Path


def main() -> None:
    sys.stderr = sys.stderr or Path(os.devnull).open("w")  # noqa: SIM115
    if sys.stdout is None:
        print("error: the output cannot be written: it is closed", file=sys.stderr)
        sys.exit(2)
    gc.set_threshold(100_000)  # imports and models make many objects, and hardly any garbage
    from satpuzzle.cli.app import app

    gc.freeze()  # or leaving the interpreter walks every imported object again
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that solvers are ended too
    named = [command for command in app.registered_commands if [command.name] == sys.argv[1:2]]
    app.registered_commands = named or app.registered_commands  # Typer builds all that it is given
    app(prog_name="satpuzzle")
