"""Reading and writing whole files, with failures turned into bad input."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

from satpuzzle.errors import PuzzleError, from_source
from satpuzzle.file_use import Location as Location
from satpuzzle.file_use import in_use, memory
from satpuzzle.limits import Limit

STANDARD_INPUT = "-"


def exists(location: Location) -> bool:
    files = memory()
    return os.path.lexists(location) if files is None else os.fspath(location) in files


def is_pasted(location: Location) -> bool:
    """A string with a line break in it is the text itself."""
    return isinstance(location, str) and "\n" in location and not exists(location)


def named_text(location: Location, limit: Limit) -> tuple[str, str]:
    """The name to use in messages, and the text."""
    if is_pasted(location):
        return "text", pasted_text(os.fspath(location), limit)
    name, data = named_bytes(location, limit)
    with from_source(name):
        return name, text_of(data)


def pasted_text(text: str, limit: Limit) -> str:
    limit.enforce(len(text), "the text has")
    return _with_newlines(text.removeprefix("\N{BYTE ORDER MARK}"))


def named_bytes(location: Location, limit: Limit) -> tuple[str, bytes]:
    name = "standard input" if location == STANDARD_INPUT else os.fspath(location)
    with from_source(name), _as_bad_input("read"):
        if "\0" in name:
            raise PuzzleError("no file has a NUL character in its name")
        with _opened(location) as file, in_use() as use:
            use.reads(name, file)
            data = file.read(limit.most + 1)
        limit.enforce(len(data), "the file has at least")
    return name, data


def _opened(location: Location) -> AbstractContextManager[IO[bytes]]:
    if (files := memory()) is not None:
        if not exists(location):
            raise PuzzleError("this is no puzzle, and none of the files that were given")
        return io.BytesIO(files[os.fspath(location)])
    if location != STANDARD_INPUT:
        return Path(location).open("rb")
    if sys.stdin is None:
        raise PuzzleError("cannot be read: it is closed")
    return nullcontext(sys.stdin.buffer)


def text_of(data: bytes) -> str:
    """UTF-8. Any other byte becomes U+FFFD, which no reader accepts outside a comment or title."""
    if b"\0" in data[:100]:
        raise PuzzleError("this is not UTF-8 text; save the file as UTF-8", line=1)
    return _with_newlines(data.decode("utf-8-sig", errors="replace"))


def lines_of(text: str) -> list[str]:
    """`splitlines` would also break at U+2028, which a comment or a TOML string may hold."""
    return _with_newlines(text).split("\n")


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")


def write_whole(location: Location, chunks: Iterable[bytes]) -> None:
    """Write the file, or leave it as it was."""
    write_together({location: chunks})


def write_together(files: Mapping[Location, Iterable[bytes]]) -> None:
    """No file is replaced until all have been written in full."""
    if (kept := memory()) is not None:
        kept |= {os.fspath(location): b"".join(chunks) for location, chunks in files.items()}
        return
    drafts: dict[Location, Path] = {}
    with in_use() as use:
        use.writes(*files)
    try:
        for location, chunks in files.items():
            with from_source(os.fspath(location)), _as_bad_input("written"):
                path, mode = Path(location), "wb"
                if path.is_file() or not path.exists():  # else a device or a pipe
                    path = path.resolve().with_name(f".satpuzzle-{os.urandom(6).hex()}.part")
                    drafts[location], mode = path, "xb"
                with path.open(mode) as file:
                    file.writelines(chunks)
        for location, draft in drafts.items():
            with from_source(os.fspath(location)), _as_bad_input("written"):
                if (target := Path(location).resolve()).exists():
                    draft.chmod(target.stat().st_mode)
                draft.replace(target)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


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
