"""PNG and PDF, through Typst. Users' text reaches it as data, and never as source."""

import json
import math
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, Literal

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
    return _compiled(files(__package__).joinpath("booklet.typ").read_bytes(), contents, "pdf")


def _compiled(
    source: bytes, data: Mapping[str, Any], form: Literal["png", "pdf"], density: float = 96
) -> bytes:
    import typst

    made = typst.compile(source, format=form, ppi=density, sys_inputs={"data": json.dumps(data)})
    assert isinstance(made, bytes)
    return made
