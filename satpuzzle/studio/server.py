"""Serves the page on this machine alone."""

import mimetypes
import secrets
import socket
import webbrowser
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from satpuzzle import limits
from satpuzzle.errors import PuzzleError
from satpuzzle.families import settings
from satpuzzle.files import Location
from satpuzzle.formats.sources import Source
from satpuzzle.studio.guard import Guard
from satpuzzle.studio.jobs.opening import first_document
from satpuzzle.studio.session import Studio
from satpuzzle.studio.store import Store, usual_path
from satpuzzle.studio.workers import Workers

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8581
"""So that a page which was left open finds the next run."""
PAGE = Path(__file__).parent / "page"


def serve_studio(
    puzzle: Source | None = None,
    *,
    port: int | None = None,
    browser: bool = True,
    store: Location | None = None,
    ready: Callable[[str], None] = lambda _: None,
) -> None:
    """Serves the studio until Ctrl-C. `ready` is given its address, which a browser also opens.

    `puzzle` may also be a genre's name or its file. `store` is the file that keeps the boards.
    """
    document, token = None if puzzle is None else first_document(puzzle), secrets.token_urlsafe()
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text
    with (
        _listening(port) as listener,
        closing(Store(usual_path() if store is None else Path(store))) as boards,
        closing(Workers("edits", "errands", "verdicts", "details")) as workers,
    ):
        routes = [
            WebSocketRoute("/socket", Studio(boards, workers).serve),
            Mount("/", StaticFiles(directory=PAGE, html=True)),
        ]
        port = listener.getsockname()[1]
        config = uvicorn.Config(
            Guard(Starlette(routes=routes), port, token, boards.secret),
            ws="websockets-sansio",
            ws_max_size=limits.STUDIO_MESSAGE.most,
            ws_per_message_deflate=False,
            lifespan="off",
            log_config=None,
            log_level="critical",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        address = f"http://{LOOPBACK}:{port}/?token={token}"
        address += f"#{boards.create(document)}" if document else ""
        ready(address)
        if browser:  # one in a terminal would not return
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _listening(port: int | None) -> socket.socket:
    if port is not None and settings.whole("port", port) > 65535:
        raise settings.wrong("port", port, "0 to 65535")
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        raise PuzzleError(f"port {port} cannot be used: {error.strerror}") from None
