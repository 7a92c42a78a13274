"""PNG and PDF, through Typst. Users' text reaches it as data, and never as source."""

import json
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import Any, Literal

from satpuzzle.errors import PuzzleError
from satpuzzle.pictures.marks import Figure
from satpuzzle.pictures.svg import document

PIXELS_AN_INCH = 192  # twice those of an SVG
MOST_PIXELS = 40_000_000

_ALONE = b"""
#set page(width: auto, height: auto, margin: 0pt)
#let (svg, width) = json(bytes(sys.inputs.data))
#image(bytes(svg), width: width * 0.75pt)
"""


def picture(figure: Figure, form: Literal["png", "pdf"]) -> bytes:
    density = min(PIXELS_AN_INCH, 96 * math.sqrt(MOST_PIXELS / (figure.width * figure.height)))
    return _compiled(_ALONE, {"svg": document(figure), "width": figure.width}, form, density)


def booklet(contents: Mapping[str, Any]) -> bytes:
    """`booklet.typ` says what the contents are."""
    require_fonts([json.dumps(contents, ensure_ascii=False)])
    return _compiled(files(__package__).joinpath("booklet.typ").read_bytes(), contents, "pdf")


def require_fonts(texts: Iterable[str]) -> None:
    """Typst prints a box for a sign that no font has, unless it is to make an archival PDF."""
    import typst

    signs = " ".join(sorted({sign for text in texts for sign in text if not sign.isascii()}))
    try:
        if signs:
            typst.compile(b"#sys.inputs.signs", sys_inputs={"signs": signs}, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        if not (missing := re.search('`"(.).*could not be displayed', str(error))):
            return
        script = unicodedata.name(missing[1], "").partition(" ")[0]
        font = (
            "Color Emoji" if unicodedata.category(missing[1]) == "So" else f"Sans {script.title()}"
        )
        font = "Sans CJK" if script in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL") else font
        cause = f"no font on this machine has the sign {missing[1]!r}"
        raise PuzzleError(f"{cause}; install one that does, such as Noto {font}") from None


def _compiled(
    source: bytes, data: Mapping[str, Any], form: Literal["png", "pdf"], density: float = 96
) -> bytes:
    import typst

    made = typst.compile(source, format=form, ppi=density, sys_inputs={"data": json.dumps(data)})
    assert isinstance(made, bytes)
    return made
