"""Every file that one run reads and writes, so that none is lost and no work is done in vain.

An output is declared before the work starts. It is refused if the run reads that file, if the run
has another use for it, or if it cannot be written.
"""

import os
import re
import stat
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO

from satpuzzle.errors import PuzzleError

Location = str | os.PathLike[str]

LONGEST_NAME = 100


class FileUse:
    def __init__(self, memory: dict[str, bytes] | None = None) -> None:
        self.memory = memory
        """If given, these are the only files: the run opens no path on the disk."""
        self._read: dict[Hashable, str] = {}
        self._written: dict[Hashable, tuple[str, str]] = {}  # each with its purpose
        self._stems: dict[str, str] = {}
        self._taken: set[str] = set()

    def reads(self, name: str, file: IO[bytes]) -> None:
        with suppress(OSError):  # a stream in memory has no number
            if stat.S_ISREG((status := os.fstat(file.fileno())).st_mode):
                self._read[status.st_dev, status.st_ino] = name
        self.check()

    def writes(
        self, *locations: Location, purpose: str = "", may_make_folder: bool = False
    ) -> None:
        """One with no purpose may be a file that was declared before."""
        for location in locations if self.memory is None else ():
            name, path = os.fspath(location), Path(location)
            try:
                _require_writable(path, may_make_folder)
                if path.exists() and not path.is_file():
                    continue  # a device or a pipe, where nothing is replaced
                other = self._written.setdefault(_identity(path), (name, purpose))[1]
            except (OSError, ValueError) as error:
                cause = getattr(error, "strerror", None) or error
                raise PuzzleError(f"{name}: cannot be written: {cause}") from None
            if purpose not in ("", other):
                raise PuzzleError(f"{name} cannot be both {other} and {purpose}")
        self.check()

    def writes_into(
        self, folder: Location, puzzles: Iterable[str], suffixes: Sequence[str], purpose: str
    ) -> None:
        """A file for each puzzle and suffix. The folder is made when it is needed."""
        seen: set[str] = set()
        for puzzle in puzzles:
            if puzzle in seen:
                raise PuzzleError(f"{puzzle} is named twice, and each needs a file of its own")
            seen.add(puzzle)
            paths = (self.path_for(puzzle, folder, suffix) for suffix in suffixes)
            self.writes(*paths, purpose=purpose, may_make_folder=True)

    def path_for(self, puzzle: str, folder: Location, suffix: str) -> Path:
        """From the last part of the puzzle's name, with a number if another has taken that."""
        if puzzle not in self._stems:
            plain = re.sub(r"[^\w.]+", "-", Path(puzzle).name).strip("-.")[-LONGEST_NAME:]
            stem, number = plain or "puzzle", 1
            while stem.casefold() in self._taken:  # some file systems ignore case
                stem = f"{plain or 'puzzle'}-{(number := number + 1)}"
            self._stems[puzzle] = stem
            self._taken.add(stem.casefold())
        return Path(folder, self._stems[puzzle] + suffix)

    def check(self) -> None:
        for identity in self._read.keys() & self._written.keys():
            output, source = self._written[identity][0], self._read[identity]
            how = f" as {source}" * (source != output)
            raise PuzzleError(f"{output} is read{how}, and would be lost; write to another name")


_current: ContextVar[FileUse | None] = ContextVar("file_use", default=None)


@contextmanager
def in_use() -> Iterator[FileUse]:
    """That of the run which is under way; or else a new run starts here."""
    token = _current.set(use := _current.get() or FileUse())
    try:
        yield use
    finally:
        _current.reset(token)


@contextmanager
def in_memory(files: dict[str, bytes]) -> Iterator[dict[str, bytes]]:
    """A run for a user who may not name a path. It reads these files, and writes among them."""
    token = _current.set(FileUse(files))
    try:
        yield files
    finally:
        _current.reset(token)


def memory() -> dict[str, bytes] | None:
    """The files of a run `in_memory`."""
    return use.memory if (use := _current.get()) else None


def _identity(path: Path) -> Hashable:
    """The same through any link."""
    if not path.exists():
        return path.resolve()
    return (status := path.stat()).st_dev, status.st_ino


def _require_writable(path: Path, may_make_folder: bool) -> None:
    if path.is_dir():
        raise ValueError("it is a folder")
    if path.exists() and not path.is_file():
        return
    folder = path.resolve().parent
    if may_make_folder:
        folder = next(x for x in (folder, *folder.parents) if x.exists())
    if not folder.is_dir():
        raise ValueError(f"{folder} is no folder" if folder.exists() else "its folder is missing")
    if not os.access(folder, os.W_OK | os.X_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise ValueError("permission is denied")
