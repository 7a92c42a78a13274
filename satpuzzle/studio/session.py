"""One page's connection. Each request has an `id`, and gets one reply with that.

A page is also sent each new `board` of its room, and the findings about that.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from starlette.websockets import WebSocket, WebSocketDisconnect

from satpuzzle.errors import PuzzleError
from satpuzzle.families import settings
from satpuzzle.studio.jobs import Job, findings, opening, sharing, starting
from satpuzzle.studio.places import Json
from satpuzzle.studio.room import Room
from satpuzzle.studio.store import Store
from satpuzzle.studio.workers import Workers

ERRAND_SECONDS = 120
MOST_ERRANDS = 8  # of one page at a time
STARTS: dict[str, Job] = {
    "preview": starting.preview,
    "blank": starting.blank,
    "example": starting.example,
    "generate": starting.generated,
    "open": opening.opened,
}
ABOUT_THE_BOARD: dict[str, Job] = {
    "step": findings.step,
    "repair": findings.repaired,
    "links": sharing.links,
    "download": sharing.download,
}


class Studio:
    """What the pages share."""

    def __init__(self, store: Store, workers: Workers) -> None:
        self.store, self.workers = store, workers
        self.rooms = WeakValueDictionary[int, Room]()

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        await Session(self, socket).run()


class Session:
    def __init__(self, studio: Studio, socket: WebSocket) -> None:
        self._studio, self._socket = studio, socket
        self._outbox = asyncio.Queue[Json]()
        self._send = self._outbox.put_nowait
        self._errands: dict[Any, asyncio.Task[None]] = {}
        self._entered: Room | None = None

    async def run(self) -> None:
        """Edits are made in the order in which they came. Slow errands run beside them."""
        sender = asyncio.create_task(self._deliver())
        try:
            async for text in self._socket.iter_text():
                match json.loads(text):
                    case {"do": "cancel", "which": int(which)}:
                        if errand := self._errands.get(which):
                            errand.cancel()
                    case {"id": int(id), "do": str(name), "with": list(arguments)}:
                        await self._take(id, name, arguments)
                    case _:
                        raise ValueError
        except (ValueError, KeyError, RecursionError):  # not what the page sends
            await self._socket.close(1008)
        finally:
            for task in (sender, *self._errands.values()):
                task.cancel()
            self._leave()

    async def _deliver(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the reader sees the end too
            while True:
                await self._socket.send_text(json.dumps(await self._outbox.get()))

    async def _take(self, id: int, name: str, arguments: list[Any]) -> None:
        quick: dict[str, Callable[..., Awaitable[Any]]] = {
            "enter": self._enter,
            "edit": lambda edit: self._room.edit(edit),
            "undo": lambda: self._room.move(-1),
            "redo": lambda: self._room.move(1),
            "stop": self._stop,
            "go on": self._go_on,
            "lists": self._lists,
            "delete": self._delete,
        }
        if name in quick:
            await self._reply(id, lambda: quick[name](*arguments))
        elif len(self._errands) >= MOST_ERRANDS or id in self._errands:
            self._send({"type": "reply", "id": id, "error": "too much is being asked at once"})
        else:
            task = asyncio.create_task(self._reply(id, lambda: self._errand(name, arguments)))
            task.add_done_callback(lambda _: self._errands.pop(id))
            self._errands[id] = task

    async def _reply(self, id: int, answer: Callable[[], Awaitable[Any]]) -> None:
        try:
            reply = {"value": await answer()}
        except PuzzleError as error:
            reply = {"error": str(error)}
        except Exception as error:
            reply = {"error": f"a fault in satpuzzle itself: {error!r}"}
        self._send({"type": "reply", "id": id, **reply})

    async def _errand(self, name: str, arguments: list[Any]) -> Json:
        if name in ABOUT_THE_BOARD:
            room, (serial, *arguments) = self._room, arguments
            if serial != room.serial:
                raise PuzzleError("the board has changed in the meantime")
            found = await self._job(ABOUT_THE_BOARD[name], room.document, *arguments)
            if "document" in found:
                await room.replace(serial, **found)
                return {}
            return found
        found = await self._job(STARTS[settings.one_of("request", name, STARTS)], *arguments)
        return (
            {"board": self._studio.store.create(found["document"])}
            if "document" in found
            else found
        )

    async def _job(self, job: Job, *arguments: Any) -> Json:
        found = await self._studio.workers.run("errands", ERRAND_SECONDS, job, *arguments)
        if "error" in found:
            raise PuzzleError(found["error"])
        return found

    @property
    def _room(self) -> Room:
        if self._entered is None:
            raise PuzzleError("no board is open")
        return self._entered

    async def _enter(self, board: int) -> None:
        self._leave()
        rooms, room = self._studio.rooms, Room(board, self._studio.store, self._studio.workers)
        self._entered = room = rooms.setdefault(board, room)
        try:
            await room.enter(self._send)
        except PuzzleError:
            self._leave()
            raise

    def _leave(self) -> None:
        if room := self._entered:
            room.leave(self._send)
        self._entered = None

    async def _stop(self) -> None:
        self._room.stop()

    async def _go_on(self) -> None:
        self._room.go_on()

    async def _lists(self) -> Json:
        return {"genres": starting.listed(), "boards": self._studio.store.boards()}

    async def _delete(self, board: int) -> None:
        if (room := self._studio.rooms.get(board)) and room.pages:
            raise PuzzleError("that board is open; go to another first")
        self._studio.store.delete(board)
