"""How a family shows the chance of each of its choices."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic

from satpuzzle.families.picture import Picture
from satpuzzle.families.solution import P
from satpuzzle.words import digits

WIDEST_ON_A_BOARD = 5  # characters of a fraction


@dataclass
class Odds(ABC, Generic[P]):
    puzzle: P
    chances: Mapping[Any, Fraction]

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    @abstractmethod
    def lines(self) -> Iterator[str]: ...

    @abstractmethod
    def picture(self) -> Picture: ...


def fraction_text(chance: Fraction) -> str:
    if chance.denominator == 1:
        return digits(chance.numerator)
    return f"{digits(chance.numerator)}/{digits(chance.denominator)}"


def short_texts(chances: Iterable[Fraction], widest: int) -> dict[Fraction, str]:
    """Fractions if none is wider than that, and else percentages."""
    texts = {chance: fraction_text(chance) for chance in set(chances)}
    fit = max(map(len, texts.values()), default=0) <= widest
    return texts if fit else {chance: _percentage(chance) for chance in texts}


def board_texts(chances: Iterable[Fraction]) -> dict[Fraction, str]:
    """To stand among clues, where a bare 0 or 1 would look like one."""
    texts = short_texts(chances, WIDEST_ON_A_BOARD)
    return texts | {chance: _percentage(chance) for chance in texts if chance.denominator == 1}


def _percentage(chance: Fraction) -> str:
    """Only a certainty is shown as 0% or 100%."""
    percent = round(100 * chance)
    if 0 < chance < 1 and percent in (0, 100):
        return ">99%" if percent else "<1%"
    return f"{percent}%"
