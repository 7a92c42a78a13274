"""A web page that steps through frames. It needs no other file."""

import json
import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template

from satpuzzle.families.picture import Frame
from satpuzzle.words import printable


def page(title: str, frames: Iterable[Frame]) -> str:
    """Each picture is a list of numbers of SVG elements, as most elements stay between frames."""
    elements: dict[str, int] = {}
    slides = [
        {
            "text": printable(text),
            "details": list(map(printable, details)),
            "picture": [
                elements.setdefault(x, len(elements)) for x in re.split("(?<=>)", picture.svg())
            ],
        }
        for text, picture, details in frames
    ]
    data = json.dumps({"elements": list(elements), "slides": slides}, separators=(",", ":"))
    template = Template(files(__package__).joinpath("slides.html").read_text("utf-8"))
    return template.substitute(title=escape(printable(title)), data=data.replace("<", "\\u003c"))
