"""The application with all its commands, in the order in which help lists them."""

from satpuzzle.cli import commands, setter_commands
from satpuzzle.cli.application import app

__all__ = ["app", "commands", "setter_commands"]
