"""Reading and writing whole files, with failures turned into bad input."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from satpuzzle.errors import PuzzleError, from_source
from satpuzzle.limits import Limit

STANDARD_INPUT = "-"

Location = str | os.PathLike[str]


def is_pasted(location: Location) -> bool:
    """A string with a line break in it is the text itself."""
    return isinstance(location, str) and "\n" in location and not os.path.lexists(location)


def named_text(location: Location, limit: Limit) -> tuple[str, str]:
    """The name to use in messages, and the text."""
    if is_pasted(location):
        text = os.fspath(location)
        limit.enforce(len(text), "the text has")
        return "text", "\n".join(text.removeprefix("\N{BYTE ORDER MARK}").splitlines())
    name, data = named_bytes(location, limit)
    with from_source(name):
        return name, text_of(data)


def named_bytes(location: Location, limit: Limit) -> tuple[str, bytes]:
    name = "standard input" if location == STANDARD_INPUT else os.fspath(location)
    with from_source(name), _as_bad_input("read"):
        if location == STANDARD_INPUT:
            data = sys.stdin.buffer.read(limit.most + 1)
        else:
            with Path(location).open("rb") as file:
                data = file.read(limit.most + 1)
        limit.enforce(len(data), "the file has at least")
    return name, data


def text_of(data: bytes) -> str:
    """UTF-8, with every line end as a newline."""
    try:
        return "\n".join(data.decode("utf-8-sig").splitlines())
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise PuzzleError("this is not UTF-8 text; save the file as UTF-8", line=line) from None


def file_name(puzzle: str, suffix: str) -> str:
    return (re.sub(r"[^\w.]+", "-", Path(puzzle).name).strip("-.")[-100:] or "puzzle") + suffix


def write_whole(location: Location, chunks: Iterable[bytes]) -> None:
    """Write the file, or leave it as it was."""
    with from_source(os.fspath(location)), _as_bad_input("written"):
        if Path(location).exists() and not Path(location).is_file():  # a device or a pipe
            with Path(location).open("wb") as stream:
                stream.writelines(chunks)
            return
        target = Path(location).resolve()
        draft = target.with_name(f".satpuzzle-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as file:
                file.writelines(chunks)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def make_folder(location: Location) -> None:
    with from_source(os.fspath(location)), _as_bad_input("made a folder"):
        Path(location).mkdir(parents=True, exist_ok=True)


@contextmanager
def _as_bad_input(verb: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PuzzleError(f"cannot be {verb}: {error.strerror or error}") from None
