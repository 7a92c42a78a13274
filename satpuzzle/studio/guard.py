"""Lets in only the studio's own page, in a browser that has been given the token."""

import hmac
import time

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}
REFUSAL = "Open the whole address that `satpuzzle studio` printed, with its token.\n"
COOKIE_SECONDS = 30 * 24 * 3600


class Guard:
    """The `token` is new in each run. It earns a cookie that is signed with the `secret`.

    Host is checked against a rebound name, and Origin against another page, which a browser would
    let open a socket here with the cookie.
    """

    def __init__(self, app: ASGIApp, port: int, token: str, secret: str) -> None:
        self._app, self._token, self._secret = app, token, secret
        self._hosts = {f"{name}:{port}" for name in ("127.0.0.1", "localhost")}
        self._cookie = f"satpuzzle-{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, is_socket = HTTPConnection(scope), scope["type"] == "websocket"
        host = request.headers.get("host")
        origin = request.headers.get("origin", None if is_socket else f"http://{host}")
        is_own = host in self._hosts and origin == f"http://{host}"
        has_token = is_own and _is(request.query_params.get("token", ""), self._token)
        has_cookie = is_own and self._is_valid(request.cookies.get(self._cookie, ""))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                (headers := MutableHeaders(scope=message)).update(HEADERS)
                if has_token:
                    traits = f"Max-Age={COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
                    cookie = self._signed(str(int(time.time()) + COOKIE_SECONDS))
                    headers.append("set-cookie", f"{self._cookie}={cookie}; {traits}")
            await send(message)

        refusal = WebSocketClose(1008) if is_socket else PlainTextResponse(REFUSAL, 403)
        await (self._app if has_token or has_cookie else refusal)(scope, receive, send_with_headers)

    def _signed(self, expiry: str) -> str:
        signature = hmac.digest(self._secret.encode(), expiry.encode(errors="replace"), "sha256")
        return f"{expiry}.{signature.hex()}"

    def _is_valid(self, cookie: str) -> bool:
        expiry = cookie.partition(".")[0]
        return _is(cookie, self._signed(expiry)) and int(expiry) > time.time()


def _is(given: str, wanted: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), wanted.encode())
