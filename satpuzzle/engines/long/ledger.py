"""The cubes and their counts, in SQLite.

Each change is one transaction, so a crash or a full disk leaves the file as it was before. The run
holds an exclusive lock. A digest of every row, updated with them, shows any damage on opening.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from satpuzzle.errors import PuzzleError, from_source
from satpuzzle.files import Location

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"SATp")

_SCHEMA = (
    "CREATE TABLE run (name TEXT, identity TEXT, sum TEXT)",
    "CREATE TABLE seal (digest TEXT)",
    "CREATE TABLE cubes (id INTEGER PRIMARY KEY, part INT, literals TEXT, weight INT, count TEXT)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


class Job(NamedTuple):
    """A cube of one part, with its number of solutions once that is known."""

    part: int
    literals: tuple[int, ...]
    weight: int
    solutions: int | None = None

    def row(self, number: int) -> tuple[object, ...]:
        count = None if self.solutions is None else hex(self.solutions)
        return number, self.part, json.dumps(self.literals), self.weight, count


class Ledger:
    """Changes are held back until `save`. A cube that was lost with them is only counted again."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.jobs: dict[int, Job] = {}
        self._saved: dict[int, Job | None] = {}  # for each changed cube, what the file has
        self._digest = self._last = 0
        self._is_whole = True

    def resume(self, is_ours: Callable[[str], bool]) -> str | None:
        """The stored sum, or None if the file is new. `is_ours` judges the stored identity."""
        sql = self._connection.execute
        sql("PRAGMA locking_mode = EXCLUSIVE")
        sql("BEGIN EXCLUSIVE")
        marks = ("PRAGMA schema_version", "PRAGMA application_id", "PRAGMA user_version")
        if not any(sql(mark).fetchone()[0] for mark in marks):
            return None
        if sql("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise PuzzleError("this is not a checkpoint")
        if (version := sql("PRAGMA user_version").fetchone()[0]) != FORMAT_VERSION:
            raise PuzzleError(f"this checkpoint has format {version}; it needs a newer satpuzzle")
        runs, rows = sql("SELECT * FROM run").fetchall(), sql("SELECT * FROM cubes").fetchall()
        self._digest = _digest([*runs, *rows])
        if len(runs) != 1 or sql("SELECT * FROM seal").fetchall() != [(hex(self._digest),)]:
            raise sqlite3.DatabaseError("its digest does not match")
        sql("COMMIT")
        ((name, identity, stored),) = runs
        if not is_ours(identity):
            raise PuzzleError(f"this checkpoint is for another count, that of {name}")
        for number, part, literals, weight, count in rows:
            self.jobs[number] = Job(
                part, tuple(json.loads(literals)), weight, count and int(count, 16)
            )
        self._last = max(self.jobs, default=0)
        return str(stored)

    def begin(self, name: str, identity: str, stored: str) -> None:
        """Within the transaction that `resume` began, which the first `save` ends."""
        for statement in _SCHEMA:
            self._connection.execute(statement)
        self._connection.execute("INSERT INTO run VALUES (?, ?, ?)", (name, identity, stored))
        self._connection.execute("INSERT INTO seal VALUES ('')")
        self._digest = _digest([(name, identity, stored)])

    def replace(self, old: Iterable[int], new: Iterable[Job]) -> list[int]:
        """Returns the new cubes' numbers. If Ctrl-C cuts this short, nothing more is saved."""
        self._is_whole = False
        for number in old:
            self._saved.setdefault(number, self.jobs.pop(number))
        numbers = []
        for job in new:
            self._last += 1
            self.jobs[self._last], self._saved[self._last] = job, None
            numbers.append(self._last)
        self._is_whole = True
        return numbers

    def save(self) -> None:
        connection = self._connection
        if not self._is_whole or not (self._saved or connection.in_transaction):
            return
        self._is_whole = False
        if not connection.in_transaction:
            connection.execute("BEGIN")
        new = _rows({number: self.jobs.get(number) for number in self._saved})
        digest = self._digest ^ _digest([*_rows(self._saved), *new])
        connection.executemany("DELETE FROM cubes WHERE id = ?", zip(self._saved))
        connection.executemany("INSERT INTO cubes VALUES (?, ?, ?, ?, ?)", new)
        connection.execute("UPDATE seal SET digest = ?", (hex(digest),))
        connection.execute("COMMIT")
        self._digest, self._saved, self._is_whole = digest, {}, True


@contextmanager
def opened(path: Location | None) -> Iterator[Ledger]:
    """With no path, a ledger in memory."""
    try:
        place = ":memory:" if path is None else Path(path).absolute()
        with (
            from_source(str(path or "")),
            closing(sqlite3.connect(place, timeout=0.5, isolation_level=None)) as database,
        ):
            if path is not None and Path(path).stat().st_size == 1:  # SQLite takes that for empty
                raise PuzzleError("this is not a checkpoint")
            yield Ledger(database)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        with from_source(str(path)):
            raise PuzzleError(_cause(error)) from None


def _cause(error: Exception) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_BUSY:
        return "another run is using this checkpoint"
    if code == sqlite3.SQLITE_CANTOPEN:
        return "the checkpoint cannot be opened; check that its folder exists and can be written"
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY):
        return f"the checkpoint cannot be written ({error}); what it holds is safe"
    return f"this is not a checkpoint, or a damaged one ({error}); nothing in it is used"


def _rows(jobs: Mapping[int, Job | None]) -> list[tuple[object, ...]]:
    return [job.row(number) for number, job in jobs.items() if job]


def _digest(rows: Iterable[tuple[object, ...]]) -> int:
    digest = 0
    for row in rows:
        digest ^= int.from_bytes(blake2b(ascii(row).encode(), digest_size=16).digest())
    return digest
