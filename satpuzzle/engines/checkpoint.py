"""A count's cubes with their solutions, and the sweep's snapshots, in an SQLite file.

Each change is one transaction, so a crash or a full disk leaves the file as it was before. The run
holds an exclusive lock. A digest of every row, updated with them, shows any damage on opening.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from hashlib import blake2b, sha256
from pathlib import Path
from typing import Any

from satpuzzle.engines.contract import Lost, SnapshotStore
from satpuzzle.engines.cubes import Cube, CubeStore
from satpuzzle.errors import OutOfTime, PuzzleError, from_source
from satpuzzle.files import Location

FORMAT_VERSION = 1
WITH_SNAPSHOTS = 2  # the version that a file gets with its first snapshot
APPLICATION_ID = int.from_bytes(b"SATp")

_SCHEMA = (
    "CREATE TABLE run (name TEXT, identity TEXT, sum TEXT)",
    "CREATE TABLE seal (digest TEXT)",
    "CREATE TABLE cubes (id INTEGER PRIMARY KEY, part INT, literals TEXT, weight INT, count TEXT)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_SNAPSHOTS = (
    "CREATE TABLE IF NOT EXISTS snapshots "
    "(part INT, name TEXT, number INT, digest TEXT, data BLOB)",
    f"PRAGMA user_version = {WITH_SNAPSHOTS}",
)


Row = tuple[Any, ...]


class Checkpoint(CubeStore):
    """Changes are held back until `save`. A cube that was lost with them is only counted again."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__()
        self._connection = connection
        self._dropped: dict[int, Row] = {}
        self._added: dict[int, Row] = {}
        self._blocks: list[Row] = []  # the rows of `snapshots`, without their data
        self._digest = 0
        self._is_consistent, self._is_begun = True, False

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
        if (version := sql("PRAGMA user_version").fetchone()[0]) not in (1, WITH_SNAPSHOTS):
            raise PuzzleError(f"this checkpoint has format {version}; it needs a newer satpuzzle")
        runs, rows = sql("SELECT * FROM run").fetchall(), sql("SELECT * FROM cubes").fetchall()
        if version == WITH_SNAPSHOTS:
            self._blocks = sql("SELECT part, name, number, digest FROM snapshots").fetchall()
        self._digest = _digest([*runs, *rows, *self._blocks])
        if len(runs) != 1 or sql("SELECT * FROM seal").fetchall() != [(hex(self._digest),)]:
            raise sqlite3.DatabaseError("its digest does not match")
        sql("COMMIT")
        ((name, identity, stored),) = runs
        if not is_ours(identity):
            raise PuzzleError(
                f"this checkpoint is for another count, that of {name} as it was then"
            )
        for number, part, cube, weight, count in rows:
            self.parts[part][number] = Cube(
                tuple(json.loads(cube)), weight, count and int(count, 16)
            )
            self._last = max(self._last, number)
        self._is_begun = True
        return str(stored)

    def begin(self, name: str, identity: str, stored: str) -> None:
        """Within the transaction that `resume` began, which this ends, with the cubes so far."""
        self._is_consistent = False
        for statement in _SCHEMA:
            self._connection.execute(statement)
        self._connection.execute("INSERT INTO run VALUES (?, ?, ?)", (name, identity, stored))
        self._connection.execute("INSERT INTO seal VALUES ('')")
        self._digest = _digest([(name, identity, stored)])
        self._is_consistent = self._is_begun = True
        self.save()

    def replace(self, part: int, old: Iterable[int], new: Iterable[Cube]) -> list[int]:
        """If Ctrl-C cuts this short, nothing more is saved."""
        self._is_consistent, old = False, list(old)
        for number in old:
            if not self._added.pop(number, None):
                self._dropped[number] = self._row(part, number)
        numbers = super().replace(part, old, new)
        self._added |= {number: self._row(part, number) for number in numbers}
        self._is_consistent = True
        return numbers

    def save(self) -> None:
        connection = self._connection
        has_news = self._added or self._dropped or connection.in_transaction
        if not (self._is_consistent and self._is_begun and has_news):
            return
        self._is_consistent = False
        if not connection.in_transaction:
            connection.execute("BEGIN")
        digest = self._digest ^ _digest([*self._dropped.values(), *self._added.values()])
        connection.executemany("DELETE FROM cubes WHERE id = ?", zip(self._dropped))
        connection.executemany("INSERT INTO cubes VALUES (?, ?, ?, ?, ?)", self._added.values())
        connection.execute("UPDATE seal SET digest = ?", (hex(digest),))
        connection.execute("COMMIT")
        self._digest, self._dropped, self._added = digest, {}, {}
        self._is_consistent = True

    def snapshots(self, part: int) -> SnapshotStore:
        return _Shelf(partial(self._load, part), partial(self._store, part))

    def drop_snapshots(self, part: int) -> None:
        self.save()
        for name in {str(row[1]) for row in self._blocks if row[0] == part}:
            self._store(part, name, ())

    @property
    def has_progress(self) -> bool:
        cubes = (cube for part in self.parts.values() for cube in part.values())
        return bool(self._blocks) or any(cube.solutions is not None for cube in cubes)

    def _load(self, part: int, name: str) -> Iterator[bytes]:
        query = "SELECT data FROM snapshots WHERE part = ? AND name = ? AND number = ?"
        for row in sorted(row for row in self._blocks if row[:2] == (part, name)):
            (data,) = self._connection.execute(query, row[:3]).fetchone() or [None]
            if not isinstance(data, bytes) or sha256(data).hexdigest() != row[3]:
                raise sqlite3.DatabaseError("a snapshot's digest does not match")
            yield data

    def _store(self, part: int, name: str, blocks: Iterable[bytes]) -> None:
        self.save()
        if not self._is_consistent:
            return
        sql, old = self._connection.execute, [x for x in self._blocks if x[:2] == (part, name)]
        self._is_consistent, new = False, list[Row]()
        try:
            for statement in "BEGIN", *_SNAPSHOTS:
                sql(statement)
            sql("DELETE FROM snapshots WHERE part = ? AND name = ?", (part, name))
            for number, data in enumerate(blocks):
                new.append((part, name, number, sha256(data).hexdigest()))
                sql("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)", (*new[-1], data))
        except Lost:
            sql("ROLLBACK")
            self._is_consistent = True
            raise
        digest = self._digest ^ _digest([*old, *new])
        sql("UPDATE seal SET digest = ?", (hex(digest),))
        sql("COMMIT")
        self._digest, self._blocks = digest, [*(x for x in self._blocks if x not in old), *new]
        self._is_consistent = True

    def _row(self, part: int, number: int) -> Row:
        literals, weight, solutions = self.parts[part][number]
        count = None if solutions is None else hex(solutions)
        return number, part, json.dumps(literals), weight, count


@dataclass
class _Shelf:
    load: Callable[[str], Iterator[bytes]]
    store: Callable[[str, Iterable[bytes]], None]


@contextmanager
def opened(path: Location) -> Iterator[Checkpoint]:
    """What has been counted is saved on the way out, after a time limit or Ctrl-C too."""
    try:
        place = Path(path).absolute()
        if place.is_dir():
            raise PuzzleError(f"{path} is a folder; the checkpoint of one puzzle is a file")
        with (
            from_source(str(path)),
            closing(sqlite3.connect(place, timeout=0.5, isolation_level=None)) as database,
        ):
            if place.stat().st_size == 1:  # SQLite takes that for empty
                raise PuzzleError("this is not a checkpoint")
            checkpoint = Checkpoint(database)
            try:
                yield checkpoint
            except (OutOfTime, KeyboardInterrupt, PuzzleError, GeneratorExit):
                checkpoint.save()
                raise
            checkpoint.save()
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


def _digest(rows: Iterable[Row]) -> int:
    digest = 0
    for row in rows:
        digest ^= int.from_bytes(blake2b(ascii(row).encode(), digest_size=16).digest())
    return digest
