"""The application with all its commands."""

from satpuzzle.cli import commands, counter_commands, setter_commands
from satpuzzle.cli.application import app

__all__ = ["app", "commands", "counter_commands", "setter_commands"]

_FIRST_IN_HELP = {"solve": 0, "count": 1, "list": 2, "sample": 3}
app.registered_commands.sort(key=lambda x: _FIRST_IN_HELP.get(x.name or "", len(_FIRST_IN_HELP)))
