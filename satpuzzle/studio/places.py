"""The places of a board that the page can point at, and pictures that line up with them."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families.picture import Picture
from satpuzzle.geometry.cells import (
    SIDES,
    Cell,
    Size,
    in_or_beside,
    in_short,
    places_beside,
    size_text,
)
from satpuzzle.geometry.lattice import Lattice, Link, is_corner, link
from satpuzzle.geometry.lattices import SQUARE
from satpuzzle.language.values import in_words
from satpuzzle.pictures.items import between
from satpuzzle.pictures.svg.flat import Plan

Json = dict[str, Any]
Place = Any
"""A cell, which may lie just outside the board; a corner; or the side between two cells."""


class Places:
    """They come in named sets. The page measures in cells, with x to the right and y down."""

    def __init__(self, size: Size, cells: tuple[Cell, ...], lattice: Lattice) -> None:
        self.size, self.cells, self.lattice = size, cells, lattice
        self._unions: dict[tuple[str, ...], frozenset[Place]] = {}

    @cached_property
    def sets(self) -> dict[str, list[Place]]:
        lattice, cells, (rows, columns) = self.lattice, set(self.cells), self.size
        sides = {link(a, b) for a in cells for b in lattice.beside(a) if b in cells}
        corners = {corner for cell in cells for corner in lattice.corners(cell)}
        outside = {x for cell in cells for x in lattice.beside(cell)} - cells
        rim = {corner for cell in outside for corner in lattice.corners(cell)}
        return {
            "cells": list(self.cells),
            "sides": sorted(sides),
            "corners": sorted(corners),
            "inner corners": sorted(corners - rim),
            **{side: places_beside(side, self.size) for side in SIDES},
            "outer corners": [(r, c) for r in (-1, rows) for c in (-1, columns)],
        }

    @property
    def extent(self) -> str:
        is_box = self.lattice == SQUARE
        return size_text(self.size) if is_box else f"on {self.lattice.name}s"

    @cached_property
    def _by_id(self) -> dict[str, Place]:
        return {id_of(place): place for places in self.sets.values() for place in places}

    def named(self, id: str) -> Place:
        if id not in self._by_id:
            raise PuzzleError("the board no longer has that place")
        return self._by_id[id]

    def within(self, names: tuple[str, ...]) -> frozenset[Place]:
        if names not in self._unions:
            self._unions[names] = frozenset(x for name in names for x in self.sets[name])
        return self._unions[names]

    def described(self, names: Iterable[str]) -> Json:
        return {name: list(map(self._described, self.sets[name])) for name in names}

    def _described(self, place: Place) -> Json:
        own = {"id": id_of(place), "at": self.point(place)}
        if is_side(place):
            name = f"between {in_short(place[0])} and {in_short(place[1])}"
            return own | {"name": name, "outline": self.segment(place)}
        if is_corner(place):
            return own | {"name": in_words(place, self), "outline": []}
        corners = list(map(self.point, self.lattice.corners(place)))
        return own | {"name": in_or_beside(place, self.size), "outline": corners}

    def point(self, place: Place) -> list[float]:
        one, other = place if is_side(place) else (place, place)
        down, across = between(self.lattice.position(one), self.lattice.position(other))
        return [round(across, 3), round(down, 3)]

    def points(self, places: Iterable[Place]) -> list[list[float]]:
        return [self.point(place) for place in dict.fromkeys(places)]

    def segment(self, side: Link) -> list[list[float]]:
        return list(map(self.point, self.lattice.side_between(*side)))


places_of = lru_cache(maxsize=4)(Places)


def is_side(place: Place) -> bool:
    return type(place[0]) is tuple


def id_of(place: Place) -> str:
    return " ".join(map(id_of, place)) if is_side(place) else f"{place[0]},{place[1]}"


def drawn(picture: Picture) -> Json:
    """As it is printed, but with its cells where their places are."""
    marks = {cell: mark for cell, mark in picture.marks.items() if mark.fill}
    figure = picture.figure() or Plan(picture).figure(marks)
    top, left, bottom, right = picture.bounds()
    move = f"translate({left:g} {top:g}) scale({(right - left) / figure.width:.6g})"
    return {"svg": f'<g transform="{move}">{figure.body}</g>', "box": [left, top, right, bottom]}
