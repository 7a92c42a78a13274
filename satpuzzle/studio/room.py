"""One open board: the pages that show it, its edits in turn, and the question that is under way."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from itertools import count
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.studio.jobs import Job, editing, findings
from satpuzzle.studio.places import Json
from satpuzzle.studio.store import Store
from satpuzzle.studio.workers import Workers

EDIT_SECONDS = 20
QUESTION_SECONDS = 60
PATIENT_SECONDS = 3600  # for a question that the setter asks to go on with
PAUSE = 0.12  # seconds after a verdict, within which a further edit spares the work on its details

_serials = count(1)


class Room:
    """Each state of the board has a `serial`. A finding names the one that it is about."""

    def __init__(self, board: int, store: Store, workers: Workers) -> None:
        self.board, self._store, self._workers = board, store, workers
        self.pages: set[Callable[[Json], None]] = set()
        self.serial, self.document = 0, Json()
        self._kit, self._turn = "", asyncio.Lock()
        self._question: asyncio.Task[None] | None = None
        self._findings: Json = {}

    async def enter(self, page: Callable[[Json], None]) -> None:
        async with self._turn:
            document = self._store.current(self.board).document
            view = await self._drawn(editing.shown, document, "")
            self.pages.add(page)
            self._show(document, view)

    def leave(self, page: Callable[[Json], None]) -> None:
        self.pages.discard(page)
        if not self.pages and self._question:
            self._question.cancel()

    async def edit(self, edit: Json) -> None:
        """It is made again if another server on the same store has made one meanwhile."""
        async with self._turn:
            while True:
                saved = self._store.current(self.board)
                view = await self._drawn(editing.edited, saved.document, self._kit, edit)
                document = view.pop("document", saved.document)
                if document == saved.document or self._store.add(self.board, document, saved):
                    break
            if view:
                self._show(document, view)

    async def move(self, by: int) -> None:
        """Undoes or redoes a step, if there is one."""
        async with self._turn:
            if document := self._store.beside(self.board, by):
                view = await self._drawn(editing.shown, document, self._kit)
                self._store.move(self.board, by)
                self._show(document, view)

    async def replace(self, serial: int, document: Json, **news: Any) -> None:
        """With what was worked out from that state of the board."""
        async with self._turn:
            view = await self._drawn(editing.shown, document, self._kit)
            saved = self._store.current(self.board)
            is_current = serial == self.serial and saved.document == self.document
            if not (is_current and self._store.add(self.board, document, saved)):
                raise PuzzleError("the board has changed in the meantime")
            self._show(document, view | news)

    def stop(self) -> None:
        if self._question and self._question.cancel():
            self._found(self.serial, {"status": "stopped"} | self._findings | {"busy": False})

    def go_on(self) -> None:
        """With far more time: the count, or else the whole question."""
        if so_far := self._findings.get("atLeast"):
            job = partial(findings.counted_on, so_far=so_far)
            self._ask(partial(self._details, PATIENT_SECONDS, job))
        else:
            self._ask(partial(self._verdict, PATIENT_SECONDS))
        self._found(self.serial, {"busy": True})

    async def _drawn(self, job: Job, *arguments: Any) -> Json:
        if "error" in (view := await self._workers.run("edits", EDIT_SECONDS, job, *arguments)):
            raise PuzzleError(view["error"])
        return view

    def _show(self, document: Json, view: Json) -> None:
        self.serial, self.document, self._kit = next(_serials), document, view["kitKey"]
        self._findings, saved = {}, self._store.current(self.board)
        history = {"canUndo": saved.can_undo, "canRedo": saved.can_redo}
        self._send({"type": "board", "id": self.board, "serial": self.serial, **history, **view})
        self._ask(partial(self._verdict, QUESTION_SECONDS))
        words = view["remarks"].get("title", "")[:200], view["name"], view["extent"]
        self._store.label(self.board, ", ".join(filter(None, words)))

    def _ask(self, question: Callable[[int, Json], Coroutine[Any, Any, None]]) -> None:
        if self._question:
            self._question.cancel()
        if self.pages:
            self._question = asyncio.create_task(question(self.serial, self.document))

    async def _verdict(self, seconds: float, serial: int, document: Json) -> None:
        found = await self._workers.run("verdicts", seconds, findings.verdict, document)
        if "error" in found:
            found = {"status": "unknown", "reason": found["error"]}
        details = findings.DETAILS.get(found["status"])
        self._found(serial, found | {"busy": bool(details)})
        if details:
            await asyncio.sleep(PAUSE)
            await self._details(seconds, details, serial, document)

    async def _details(self, seconds: float, job: Job, serial: int, document: Json) -> None:
        told = partial(self._found, serial)
        last = await self._workers.run("details", seconds, job, document, told=told)
        told(last | {"busy": False})

    def _found(self, serial: int, news: Json) -> None:
        if serial == self.serial:
            self._findings |= news
            self._send({"type": "finding", "serial": serial, **news})

    def _send(self, message: Json) -> None:
        for page in self.pages:
            page(message)
