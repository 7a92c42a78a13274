"""The chances on a genre's board: for programs, as text, and as a picture."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from satpuzzle.board.board import is_line
from satpuzzle.families.odds import Odds, board_texts, fraction_text
from satpuzzle.families.picture import Picture, heat
from satpuzzle.geometry.lattice import whole_place
from satpuzzle.grid.draw import GridPicture
from satpuzzle.grid.puzzle import Grid
from satpuzzle.grid.scene import scene_of
from satpuzzle.grid.solution import json_keys
from satpuzzle.pictures.ornaments import Drawn, Ornament


class GridOdds(Odds[Grid]):
    """Where the answer is a number, people are shown the likeliest one."""

    def _by_place(self, name: str) -> dict[Any, dict[int, Fraction]]:
        by_place: dict[Any, dict[int, Fraction]] = {}
        for (answer, place, value), chance in self.chances.items():
            if answer == name:
                by_place.setdefault(place, {})[value] = chance
        return by_place

    def to_json(self) -> dict[str, Any]:
        grounding, keys = self.puzzle.grounding, dict[str, Any]()
        for name, key in json_keys(grounding).items():
            texts = {
                place: fraction_text(own[1])
                if grounding.answers[name].is_truth
                else {str(value): fraction_text(x) for value, x in own.items() if x}
                for place, own in self._by_place(name).items()
            }
            entries = [[whole_place(place), texts[place]] for place in sorted(texts)]
            if key == "answers":
                keys.setdefault(key, {})[name] = entries
            elif grounding.genre.answers[name].is_partition or key == "lines":
                keys["lines" if key == "lines" else "joined"] = entries
            else:
                rows, columns = map(range, self.puzzle.size)
                keys["odds"] = [[texts.get((r, c)) for c in columns] for r in rows]
        return keys

    def _shown(self, name: str) -> Mapping[Any, tuple[str, Fraction]]:
        """A partition's links are shown as the chance of a border."""
        kind, answer = self.puzzle.genre.answers[name], self.puzzle.grounding.answers[name]
        likeliest = {
            at: max(own.items(), key=lambda x: x[1]) for at, own in self._by_place(name).items()
        }
        chances = {at: 1 - x if kind.is_partition else x for at, (_, x) in likeliest.items()}
        texts = board_texts(chances.values())
        signs = {
            at: "" if answer.is_truth else f"{kind.sign(n)}:" for at, (n, _) in likeliest.items()
        }
        return {at: (signs[at] + texts[chance], chance) for at, chance in chances.items()}

    def lines(self) -> Iterator[str]:
        for name, kind in self.puzzle.genre.answers.items():
            is_truth, noun = self.puzzle.grounding.answers[name].is_truth, name.replace("_", " ")
            what = "a border" if kind.is_partition else f"'{noun}'"
            yield f"The chance of {what}:" if is_truth else f"The likeliest {noun}, and its chance:"
            texts = {_middle(place): text for place, (text, _) in self._shown(name).items()}
            rows, columns = (sorted({at[axis] for at in texts}) for axis in (0, 1))
            width = max(map(len, texts.values()), default=0)
            for row in rows:
                yield " ".join(texts.get((row, x), "").rjust(width) for x in columns).rstrip()

    def picture(self) -> Picture:
        scene = scene_of(self.puzzle.grounding, {})
        tints, ornaments, words = dict(scene.tints), list(scene.ornaments), dict[Any, list[str]]()
        for name, kind in self.puzzle.genre.answers.items():
            for place, (text, chance) in sorted(self._shown(name).items(), key=lambda x: x[1][1]):
                if not is_line(place):
                    tints[place] = heat(chance)
                elif chance:
                    ends = scene.lattice.side_between(*place) if kind.is_partition else place
                    stroke = Ornament("line", heat(chance), 0.05 + 0.25 * float(chance))
                    ornaments.append(Drawn([stroke], [ends]))
                words.setdefault(place, []).append(text)
        return GridPicture.of(replace(scene, tints=tints, ornaments=ornaments, chances=words))


def _middle(place: Any) -> tuple[float, ...]:
    return tuple((a + b) / 2 for a, b in zip(*place)) if is_line(place) else tuple(place)
