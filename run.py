#!/usr/bin/env python3
"""Run satpuzzle from this clone, after installing what it needs: python3 run.py count queens:8

It needs only Python. Everything goes into the folders .venv and .uv, beside this file.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".uv"


def uv():
    """The installer: the user's own if there is one, and else a private copy."""
    scripts = str(TOOLS / ("Scripts" if os.name == "nt" else "bin"))
    if not (shutil.which("uv") or shutil.which("uv", path=scripts)):
        print("Installing uv and the dependencies, once.", file=sys.stderr)
        set_up(sys.executable, "-m", "venv", TOOLS)
        set_up(shutil.which("python", path=scripts), "-m", "pip", "install", "--quiet", "uv")
    return shutil.which("uv") or shutil.which("uv", path=scripts)


def set_up(*command):
    """Whatever it prints stays out of standard output, which may be a formula."""
    if subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit(f"The set-up failed at: {' '.join(map(str, command))}")


def become(*arguments):
    """`uv run`, with the locked versions, in place of this process."""
    command = [uv(), "run", "--quiet", "--frozen", "--project", str(ROOT), *arguments]
    os.environ["PATH"] += os.pathsep + str(Path(command[0]).parent)
    if os.name == "nt":  # where exec returns to the shell at once
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    become("--no-dev", "satpuzzle", *sys.argv[1:])
