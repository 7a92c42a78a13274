"""The studio as a process: its guard, its workers and its store."""

import json
import os
import shutil
import signal
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection
from itertools import count

import psutil
import pytest
from conftest import ROOT
from studio_driver import PATIENCE, Server, until
from studio_setter import Setter
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import satpuzzle
from satpuzzle import limits
from satpuzzle.studio import store as stores
from satpuzzle.studio.store import Store

SLOW_RULES = """kind = "genre"
[clues]
stop = { marks = "x" }
[answer]
n = { numbers = "1..len(cells) - 1" }
[[rules]]
say = "there is no stop"
holds = "not stop"
[[rules]]
for = "a, b in pairs(cells)"
say = "they differ"
holds = "n[a] != n[b]"
"""
"""More pigeons than holes, in the form that a solver never finishes. A stop settles it at once."""


class Client:
    def __init__(self, socket):
        self.socket, self.seen, self._ids = socket, [], count(1)

    def wait(self, test):
        while not test(message := json.loads(self.socket.recv(PATIENCE))):
            self.seen.append(message)
        self.seen.append(message)
        return message

    def ask(self, name, *arguments):
        self.socket.send(json.dumps({"id": (id := next(self._ids)), "do": name, "with": arguments}))
        return self.wait(lambda message: message["type"] == "reply" and message["id"] == id)

    def start(self, name, *arguments):
        self.ask("enter", board := self.ask(name, *arguments)["value"]["board"])
        return board

    @property
    def board(self):
        return [x for x in self.seen if x["type"] == "board"][-1]

    def verdict(self):
        def is_it(message):
            return "status" in message and message["serial"] == self.board["serial"]

        return next(filter(is_it, self.seen), None) or self.wait(is_it)


def socket_to(server, query=None, **options):
    options = {"origin": f"http://{server.host}", "proxy": None, "max_size": None} | options
    return connect(
        f"ws://{server.host}/socket?{server.query if query is None else query}", **options
    )


def get(server, path, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.headers, response.read()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("studio") / "boards.db") as server:
        yield server


@pytest.fixture
def client(server):
    with socket_to(server) as socket:
        yield Client(socket)


@pytest.mark.portable
def test_it_answers_only_its_own_page(server):
    status, headers, body = get(server, f"/?{server.query}")
    assert status == 200 and b"satpuzzle studio" in body
    assert "default-src 'none'" in headers["content-security-policy"]
    cookie, *traits = headers["set-cookie"].split("; ")
    assert "HttpOnly" in traits and get(server, "/main.js", Cookie=cookie)[0] == 200
    assert get(server, "/../server.py", Cookie=cookie)[0] == 404
    for path, sent in [
        ("/", {}),
        ("/main.js?token=%C3%A9", {}),
        ("/", {"Cookie": cookie[:-1]}),
        (f"/?{server.query}", {"Host": f"other.example:{server.port}"}),
        ("/", {"Cookie": cookie, "Origin": "http://127.0.0.1:1"}),
    ]:
        status, headers, _ = get(server, path, **sent)
        assert status == 403 and "set-cookie" not in headers
    for options in {"query": ""}, {"origin": None}, {"origin": "http://127.0.0.1:1"}:
        with pytest.raises(InvalidStatus), socket_to(server, **options):
            pass
    listening = psutil.Process(server.process.pid).net_connections()
    assert [x.laddr.ip for x in listening if x.status == "LISTEN"] == ["127.0.0.1"]
    with socket_to(server) as socket:
        (client := Client(socket)).start("example", "akari")
        assert client.verdict()["status"] == "unique"


@pytest.mark.slow
@pytest.mark.parametrize(
    "message", ["x" * (limits.STUDIO_MESSAGE.most + 1), "[" * 10**5, "{}", b"x"], ids=len
)
def test_a_message_that_the_page_would_not_send_ends_only_its_connection(server, client, message):
    with pytest.raises(ConnectionClosed), socket_to(server) as socket:
        socket.send(message)
        socket.recv(PATIENCE)
    assert client.ask("lists")["value"]["genres"]


@pytest.mark.slow
def test_a_bad_request_gets_an_error_and_changes_nothing(client):
    client.start("blank", "sudoku", [4, 4])
    serial = client.board["serial"]
    for request in [
        ("edit", {"do": "type"}),
        ("edit", 3),
        ("nothing",),
        ("enter", 10**9),
        ("step", 0, 1),
    ]:
        assert client.ask(*request)["error"]
    assert client.board["serial"] == serial and client.verdict()["status"] == "multiple"


@pytest.mark.slow
def test_an_edit_cancels_a_slow_question_and_a_finding_names_its_board(client):
    client.start("open", SLOW_RULES, {}, "", 0)
    for _ in range(3):
        slow = client.board["serial"]
        client.ask("edit", {"do": "stroke", "tool": "stop", "strokes": [["0,0"]]})
        assert client.verdict()["status"] == "none"
        assert not [x for x in client.seen if x["type"] == "finding" and x["serial"] == slow]
        client.ask("undo")
    client.ask("stop")
    assert client.verdict()["status"] == "stopped"


@pytest.mark.slow
def test_a_crash_in_a_solver_costs_only_its_question(server, client):
    client.start("open", SLOW_RULES, {}, "", 0)
    children = psutil.Process(server.process.pid).children
    before = {x: x.cpu_times().user for x in children()}

    def busiest():
        with suppress(psutil.Error):
            return next((x for x in children() if x.cpu_times().user > before.get(x, 0) + 2), None)

    until(busiest)
    for child in children():
        with suppress(psutil.NoSuchProcess):
            child.send_signal(signal.SIGSEGV)
    found = client.verdict()
    assert found["status"] == "unknown" and "a worker process ended" in found["reason"]
    client.start("example", "akari")
    assert client.verdict()["status"] == "unique"


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_its_end_leaves_no_process_and_loses_no_edit(tmp_path, ending):
    with Server(tmp_path / "boards.db") as server, socket_to(server) as socket:
        board = (client := Client(socket)).start("open", SLOW_RULES, {}, "", 0)
        client.ask("edit", {"do": "resize", "rows": 5, "columns": 7})
        children = psutil.Process(server.process.pid).children(recursive=True)
        os.kill(server.process.pid, ending)
        assert server.process.wait(PATIENCE) == (-ending if ending == signal.SIGKILL else 0)

        def is_gone(child):
            with suppress(psutil.NoSuchProcess):
                return child.status() == "zombie"
            return True

        until(lambda: all(map(is_gone, children)))
    assert children and "Traceback" not in server.errors
    with Server(tmp_path / "boards.db") as again, socket_to(again) as socket:
        (client := Client(socket)).ask("enter", board)
        assert client.board["size"] == [5, 7] and again.query != server.query
        client.ask("undo")
        assert client.board["size"] == [6, 6]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.txt", "missing.txt"),
        ("hanoi:3", "flat boards"),
        ("--port 70000", "0 to 65535"),
        ("--port {port}", "cannot be used"),
        ("--total 3", "none is given"),
        ("--port 0 --store notes.txt", "cannot be saved in notes.txt"),
    ],
)
def test_a_bad_start_is_bad_input(cli, folder, arguments, cause):
    (folder / "notes.txt").write_text(notes := "these are no boards\n" * 99)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli(f"studio --no-browser {arguments.format(port=taken.getsockname()[1])}")
    assert (outcome.status, outcome.out) == (2, "") and cause in outcome.err
    assert (folder / "notes.txt").read_text() == notes


def test_the_history_is_bounded_and_an_edit_drops_what_was_undone(tmp_path, monkeypatch):
    monkeypatch.setattr(stores, "HISTORY", 3)
    with closing(Store(tmp_path / "boards.db")) as store:
        first = store.current(board := store.create({"n": 0}))
        for n in range(1, 9):
            assert store.add(board, {"n": n}, store.current(board))
        assert not store.add(board, {"n": -1}, first)
        for _ in range(9):
            store.move(board, -1)
        assert store.current(board)[:3] == ({"n": 5}, False, True)
        store.add(board, {"n": 9}, store.current(board))
        assert store.current(board)[:3] == ({"n": 9}, True, False)
    assert (tmp_path / "boards.db").stat().st_mode & 0o077 == 0


def test_stored_boards_open(tmp_path):
    shutil.copy(ROOT / "tests/stored/studio-1.db", tmp_path)
    with closing(Store(tmp_path / "studio-1.db")) as store:
        setters = {x["label"]: Setter() for x in store.boards()}
        for board in store.boards():
            setters[board["label"]].document = store.current(board["id"]).document
    assert {label: x.verdict["status"] for label, x in setters.items()} == {
        "Mine, Sudoku with thermometers, 4x4": "multiple",
        "Nurikabe, 6x6": "mistake",
        "LITS, 4x4": "unfinished",
        "Mosaic, 6x6": "unique",
        "Queens, 8x8": "unique",
        "Tiling, on hexagons": "unique",
    }
    sudoku = satpuzzle.loads("rule: sudoku\nsize: 4x4\nthermo: r1c1-r1c2")
    assert setters["Mine, Sudoku with thermometers, 4x4"].puzzle == sudoku
