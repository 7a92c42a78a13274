"""A Sudoku on one line, as Sudoku programs and sites write it."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import parse_qsl, unquote, urlsplit

from satpuzzle.errors import PuzzleError
from satpuzzle.formats.programs.sketch import Sketch
from satpuzzle.geometry.cells import Cell, box, in_box, in_short
from satpuzzle.words import quoted

SIZE = 9, 9
CELLS = 81

_VARIANT = (
    "killer|jigsaw|irregular|squiggl|sudoku[-_]?x|x[-_]?sudoku|diag|windoku|hyper|colou?r|samurai"
    r"|\bx\b|str8ts|kenken|kendoku|thermo|sandwich|kropki|knight|king|consecutive|variant|shape|cage"
)
_HARMLESS = r"d|lang|level|difficulty|title|name|id|ref|utm_\w++|[a-z]{1,3}clid"
_ALONE = {
    "jigsaw": "it needs .NoBoxes beside it",
    "noboxes": "it needs a .Jigsaw beside it",
    "diagonal": "only both diagonals together are",
}
_SHORTENED = digits + ascii_uppercase + ascii_lowercase[:24]


def _givens(marks: Sequence[str]) -> Sketch:
    sketch = Sketch("sudoku", SIZE)
    sketch.put("given", [mark if mark in set(digits[1:]) else "." for mark in marks])
    return sketch


def in_link(link: str, has_own_rules: bool) -> Sketch | None:
    """None if it holds no Sudoku. The rest of the link must not stand for further rules."""
    try:
        parts = urlsplit(link)
    except ValueError:
        return None
    query = parse_qsl(f"{parts.query}&{parts.fragment}", keep_blank_values=True)
    if "sudoku" not in f"{parts.netloc}{parts.path}".lower():
        return None
    words = [*(("", x) for x in unquote(parts.path).split("/")), *query]
    boards = [(key, x) for key, x in words if _board_in(key, x) or (not x and _board_in("", key))]
    if len(boards) != 1:
        return None
    others = [key for key, value in query if (key, value) != boards[0]]
    stranger = next((key for key in others if not re.fullmatch(_HARMLESS, key, re.I)), None)
    if stranger is not None:
        cause = f"the link's {quoted(stranger)} may stand for further rules"
        raise PuzzleError(f"{cause}; give the board alone, and name its rules with --rule")
    key, text = boards[0]
    address = f"{parts.netloc}{parts.path}".replace(text or key, "")
    if not has_own_rules and (variant := re.search(_VARIANT, address, re.IGNORECASE)):
        raise PuzzleError(
            f"the link's {quoted(variant[0])} may stand for further rules; name them with --rule"
        )
    if text.startswith(".") and "~" in text:
        return constraints(text)
    return _givens(_board_in(key, text) or key)


def _board_in(key: str, text: str) -> str | None:
    """Sudoku Exchange may shorten its `s`: one character is a digit and up to five blanks."""
    if re.fullmatch("[0-9._x*-]{81}", text) or (key == "q" and "~" in text):
        return text
    if key != "s" or not re.fullmatch("[0-9A-Za-x]{1,81}", text):
        return None
    cells = "".join(str(n % 10) + "0" * (n // 10) for n in map(_SHORTENED.index, text))
    return cells if len(cells) == CELLS else None


def hodoku(line: str) -> Sketch:
    """After the grid come the candidates that are struck out, and then a step, which is skipped."""
    grid, struck, *_ = *line.split(":")[3:], ""
    if stranger := re.sub(r"\+[1-9]|[0-9.]", "", grid):
        raise PuzzleError(f"{quoted(stranger)} is no part of a HoDoKu grid")
    sketch = _givens(cells := [x if len(x) == 1 else x + " " for x in re.findall(r"\+?.", grid)])
    left = {at: {x[1]} if x[1:] else set(digits[1:]) for at, x in zip(box(SIZE), cells)}
    for word in struck.split():
        if not re.fullmatch("[1-9]{3}", word):
            raise PuzzleError(f"expected a digit, its row and its column, not {quoted(word)}")
        left[cell := (int(word[1]) - 1, int(word[2]) - 1)].discard(word[0])
        if not left[cell]:
            raise PuzzleError(f"{in_short(cell)} has no candidate left")
    sketch.marks["known"] = {at: "/".join(x) for at, x in left.items() if len(x) < SIZE[0]}
    return sketch


def jsudoku(line: str) -> Sketch:
    """A cell's number is 256 times its cage's sum, plus the number of the cage."""
    _, diagonals, _, *numbers = line.lower().rstrip(":").split(":")
    if len(numbers) != CELLS or not all(re.fullmatch("[0-9]{1,5}", x) for x in numbers):
        raise PuzzleError(f"expected {CELLS} numbers between colons, and this has {len(numbers)}")
    cages: dict[int, list[Cell]] = {}
    for cell, number in zip(box(SIZE), map(int, numbers)):
        cages.setdefault(number, []).extend([cell] * (number >= 256))
    if len({number % 256 for number in cages if number >= 256}) < sum(x >= 256 for x in cages):
        raise PuzzleError("the cells of one cage give it two different sums")
    sketch = Sketch("sudoku", SIZE, ["sudoku-x"] * bool(diagonals))
    _add_cages(sketch, [(number // 256, cells) for number, cells in cages.items() if cells])
    return sketch


def sumocue(line: str) -> Sketch:
    """A cell is "=SUM" or "+FIRST_CELL", and perhaps "JREGION". A cage of one cell is a given."""
    parts = re.fullmatch(r"SUMOCUEV1(D?)((?:[=+][0-9]{1,2}+(?:J[0-8])?+){81})", line.upper())
    if not parts:
        raise PuzzleError(f"expected {CELLS} cells after SumoCueV1, each such as =12 or +3")
    cells, found = list(box(SIZE)), re.findall("([=+])([0-9]+)(?:J(.))?", parts[2])
    cages = {n: (int(x), [cells[n]]) for n, (sign, x, _) in enumerate(found) if sign == "="}
    for cell, (sign, first, _) in zip(cells, found):
        if sign == "+" and int(first) not in cages:
            raise PuzzleError(f"{in_short(cell)} joins cell {first}, where no cage starts")
        cages.get(int(first) if sign == "+" else -1, (0, []))[1].append(cell)
    sketch = Sketch("sudoku", SIZE, ["sudoku-x"] * bool(parts[1]))
    given = {own[0]: str(x) for x, own in cages.values() if 0 < x <= SIZE[0] and not own[1:]}
    sketch.marks["given"] = given
    _add_cages(sketch, [(x, own) for x, own in cages.values() if x and own[0] not in given])
    if any(region for *_, region in found):
        sketch.put("regions", [region or "." for *_, region in found])
    return sketch


def _add_cages(sketch: Sketch, cages: Sequence[tuple[int, Sequence[Cell]]]) -> None:
    """A sum of 0 is none."""
    if not cages:
        return
    for cell, times in Counter(cell for _, cells in cages for cell in cells).items():
        if times > 1:
            raise PuzzleError(f"{in_short(cell)} lies in two cages, which cannot be read")
    sketch.variants.insert(0, "killer-sudoku")
    sketch.marks["cages"] = {cell: str(n) for n, (_, own) in enumerate(cages) for cell in own}
    sketch.marks["total"] = {min(cells): str(total) for total, cells in cages if total}


def constraints(line: str) -> Sketch:
    """The Interactive Sudoku Solver's ".Name~argument~argument", one after another."""
    named: dict[str, list[list[str]]] = {}
    for name, *arguments in (item.split("~") for item in line.lower().split(".") if item):
        named.setdefault(name or "given", []).append(arguments)
    shape = "~".join(x for own in named.pop("shape", [["9x9"]]) for x in own)
    if not (side := re.fullmatch(r"([0-9]{1,2})x\1", shape)):
        raise PuzzleError(f"only square shapes such as 9x9 are read, not {quoted(shape)}")
    sketch = Sketch("sudoku", (int(side[1]),) * 2)
    _add_givens(sketch, [word for words in named.pop("given", []) for word in words])
    sums = [(words[0] if words else "", words[1:]) for words in named.pop("cage", [])]
    if not all(re.fullmatch("[0-9]{1,4}", total) and cells for total, cells in sums):
        raise PuzzleError("a cage has its sum and then its cells")
    _add_cages(sketch, [(int(x), [_cell(word, sketch) for word in own]) for x, own in sums])
    if thermos := named.pop("thermo", []):
        sketch.paths["thermo"] = [tuple(_cell(word, sketch) for word in x) for x in thermos]
        sketch.variants.append("thermo-sudoku")
    if sorted(named.get("diagonal", [])) == [["-1"], ["1"]]:
        del named["diagonal"]
        sketch.variants.append("sudoku-x")
    if named.get("noboxes") == [[]] and [len(x) for x in named.get("jigsaw", [])] == [1]:
        del named["noboxes"]
        sketch.put("regions", named.pop("jigsaw")[0][0])
    for name in named:
        advice = _ALONE.get(name, "only givens, cages, thermometers, jigsaws and diagonals are")
        raise PuzzleError(f"the constraint {quoted(name)} is not read; {advice}")
    return sketch


def _add_givens(sketch: Sketch, words: Sequence[str]) -> None:
    """Each is a cell and the digits that it may hold, as in "r1c2_4_7"."""
    allowed: dict[Cell, set[str]] = {}
    for name, *numbers in (word.split("_") for word in words):
        cell = _cell(name, sketch)
        allowed[cell] = allowed.get(cell, set(numbers)) & set(numbers)
        if not allowed[cell]:
            raise PuzzleError(f"{in_short(cell)} has no digit that all its givens allow")
    sketch.marks["given"] = {at: min(own) for at, own in allowed.items() if len(own) == 1}
    sketch.marks["known"] = {at: "/".join(own) for at, own in allowed.items() if len(own) > 1}


def _cell(word: str, sketch: Sketch) -> Cell:
    """Rows and columns past 9 are letters."""
    parts = re.fullmatch("r([1-9a-z])c([1-9a-z])", word)
    cell = tuple(int(x, 36) - 1 for x in parts.groups()) if parts else (-1, -1)
    if not in_box(cell, sketch.size):
        raise PuzzleError(f"{quoted(word)} is no cell of the board")
    return cell
