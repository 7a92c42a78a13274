"""The SVG elements that pictures are made of."""

from collections.abc import Iterable
from html import escape

from satpuzzle.pictures.marks import PAPER, SHADE, Colour
from satpuzzle.words import printable

SHEET_WIDTH = 1000
ON_PAPER = {PAPER: (255, 255, 255), SHADE: (226, 226, 226)}  # lighter than on a terminal


def label(x: float, y: float, size: float, words: str, ink: Colour, anchor: str = "middle") -> str:
    style = f'font-size="{size:.3g}" fill="{hex_of(ink)}" text-anchor="{anchor}"'
    return f'<text x="{x:g}" y="{y:.1f}" {style}>{escape(printable(words))}</text>'


def polygon(points: Iterable[tuple[float, float]], fill: Colour, stroke: Colour) -> str:
    """Each point is how far down and how far right it lies."""
    corners = " ".join(f"{x:.1f},{y:.1f}" for y, x in points)
    return f'<polygon points="{corners}" fill="{hex_of(fill)}" stroke="{hex_of(stroke)}"/>'


def strokes(
    lines: Iterable[Iterable[tuple[float, float]]], ink: Colour, width: float, more: str = ""
) -> str:
    steps = "".join(
        "M" + "L".join(f"{round(x, 1):g} {round(y, 1):g}" for y, x in line) for line in lines
    )
    style = f'stroke="{hex_of(ink)}" stroke-width="{width:.2g}" stroke-linecap="round" fill="none"'
    return f'<path d="{steps}" {style}{more}/>' if steps else ""


def hex_of(colour: Colour) -> str:
    return "#" + bytes(colour).hex()
