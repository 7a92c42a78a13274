"""The setter's boards, each with its history, in one SQLite file. Every edit is saved at once."""

import json
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from satpuzzle.errors import PuzzleError
from satpuzzle.studio.places import Json

VERSION = 1
APPLICATION = int.from_bytes(b"satp")  # in the file's header
HISTORY = 1000  # steps of one board that can be undone

_TABLES = f"""
begin immediate;
create table if not exists boards (
    id integer primary key autoincrement, label text, step integer, changed real);
create table if not exists steps (
    board integer, step integer, document text, primary key (board, step));
create table if not exists secret (id integer primary key, secret text);
pragma application_id = {APPLICATION};
pragma user_version = {VERSION};
commit;
"""


class Saved(NamedTuple):
    document: Json
    can_undo: bool
    can_redo: bool
    changed: float


def usual_path() -> Path:
    return user_data_path("satpuzzle", appauthor=False) / "studio.db"


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        with self._saving():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
            self._db = sqlite3.connect(path)
            if self._pragma("page_count") and self._pragma("application_id") != APPLICATION:
                raise PuzzleError(f"{path} is another program's database; choose another --store")
            if (version := self._pragma("user_version")) > VERSION:
                raise PuzzleError(f"{path} has version {version}; it needs a newer satpuzzle")
            self._db.executescript(f"{_TABLES} pragma journal_mode = wal; pragma synchronous = 1;")
            with self._db:
                new = [secrets.token_urlsafe()]
                self._db.execute("insert or ignore into secret values (1, ?)", new)
            self.secret: str = self._db.execute("select secret from secret").fetchone()[0]
            """It signs the cookies, which a later run then accepts."""

    def close(self) -> None:
        self._db.close()

    def boards(self) -> list[Json]:
        """The latest first."""
        rows = self._db.execute("select id, label, changed from boards order by changed desc")
        return [{"id": id, "label": label, "changed": changed} for id, label, changed in rows]

    def create(self, document: Json) -> int:
        with self._saving(), self._db:
            added = self._db.execute("insert into boards values (null, '', 0, ?)", [time.time()])
            assert added.lastrowid is not None
            self._put(added.lastrowid, 0, document)
        return added.lastrowid

    def current(self, board: int) -> Saved:
        step, changed = self._latest(board)
        query = "select step, document from steps where board = ? and step between ? and ?"
        near = dict(self._db.execute(query, [board, step - 1, step + 1]))
        return Saved(json.loads(near[step]), step - 1 in near, step + 1 in near, changed)

    def beside(self, board: int, by: int) -> Json | None:
        """The document so many steps on."""
        query = "select document from steps where board = ? and step = ?"
        row = self._db.execute(query, [board, self._latest(board)[0] + by]).fetchone()
        return json.loads(row[0]) if row else None

    def add(self, board: int, document: Json, after: Saved) -> bool:
        """False if the board has changed since, and then nothing is added."""
        with self._saving(), self._db:
            self._db.execute("begin immediate")
            step, changed = self._latest(board)
            if changed == after.changed:
                dropped = "delete from steps where board = ? and (step > ? or step <= ?)"
                self._db.execute(dropped, [board, step, step - HISTORY])
                self._put(board, step + 1, document)
        return changed == after.changed

    def move(self, board: int, by: int) -> None:
        with self._saving(), self._db:
            self._db.execute("begin immediate")
            if self.beside(board, by):
                self._go_to(board, self._latest(board)[0] + by)

    def label(self, board: int, label: str) -> None:
        with self._saving(), self._db:
            query = "update boards set label = ? where id = ? and label != ?"
            self._db.execute(query, [label, board, label])

    def delete(self, board: int) -> None:
        with self._saving(), self._db:
            self._db.execute("delete from steps where board = ?", [board])
            self._db.execute("delete from boards where id = ?", [board])

    def _pragma(self, name: str) -> int:
        return int(self._db.execute(f"pragma {name}").fetchone()[0])

    def _latest(self, board: int) -> tuple[int, float]:
        query = "select step, changed from boards where id = ?"
        if row := self._db.execute(query, [board]).fetchone():
            return row[0], row[1]
        raise PuzzleError("that board has been deleted")

    def _put(self, board: int, step: int, document: Json) -> None:
        text = json.dumps(document, separators=(",", ":"))
        self._db.execute("insert into steps values (?, ?, ?)", [board, step, text])
        self._go_to(board, step)

    def _go_to(self, board: int, step: int) -> None:
        query = "update boards set step = ?, changed = ? where id = ?"
        self._db.execute(query, [step, time.time(), board])

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise PuzzleError(f"the boards cannot be saved in {self._path}: {error}") from None
