"""The command line: it parses, calls the API and prints."""

import gc
import io
import signal
import sys


def main() -> None:
    gc.set_threshold(100_000)  # imports and models make many objects, and hardly any garbage
    from satpuzzle.cli.app import app

    gc.freeze()  # or leaving the interpreter walks every imported object again
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that solvers are ended too
    named = [command for command in app.registered_commands if [command.name] == sys.argv[1:2]]
    app.registered_commands = named or app.registered_commands  # Typer builds all that it is given
    app(prog_name="satpuzzle")
