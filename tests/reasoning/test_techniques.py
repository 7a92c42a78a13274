"""Techniques by name, and those that a genre declares."""

import random

import pytest
from built_in import RULES, example

import satpuzzle
from satpuzzle import catalogue
from satpuzzle.setting.boards import clueing_of

TEACHING = [rule for rule in RULES if "[[techniques]]" in catalogue.text_of(rule)]


def boards_of(name, chance):
    """With clues that fit some answer, and so few that most patterns have room to go wrong."""
    clueing = clueing_of(satpuzzle.load(name))
    for _ in range(6):
        sketch = clueing.sketch(chance, lambda place: {place})
        drawn = satpuzzle.sample(sketch, approximate=True, seed=chance.randrange(999), check=False)
        for solution in drawn.solutions:
            full, _ = clueing.finished(sketch, solution.choices)
            yield full.with_clues({at: x for at, x in full.shown.items() if chance.random() < 0.4})


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [f"{rule}:6x6" for rule in TEACHING] + ["slitherlink:3x4,lattice=hexagon"]
)
def test_a_genres_techniques_follow_from_its_rules(name):
    instances = 0
    for board in [example(name.partition(":")[0]), *boards_of(name, random.Random(1))]:
        for technique in board.genre.techniques:
            truths = [fact.truth for fact in board.grounding.instances(technique.rule)]
            instances += len(truths)
            assert not satpuzzle.solve(board.breaking(truths), check=False, why=False), (
                technique.name
            )
    assert instances
