"""A finished game, drawn among the clues. As known cells, it would make any puzzle unique."""

from collections.abc import Container

from satpuzzle.errors import refuse_doubt
from satpuzzle.geometry.cells import Cell
from satpuzzle.grid.components import YES
from satpuzzle.grid.grounding import Grounding
from satpuzzle.grid.holds import Evaluator
from satpuzzle.language.clue_kinds import PENCIL
from satpuzzle.language.terms import Number
from satpuzzle.watch import Watch


def refuse_whole_answer(grounding: Grounding, marked: Container[Cell]) -> None:
    """`marked` are the known cells that stand among the clues."""
    known = (x for x in grounding.known if x.place in marked and not x.values[1:])
    if (settled := {x.number: x.values[0] for x in known}) and _is_whole(grounding, settled):
        advice = "remove them, or if they are given, put them in a grid under 'known:'"
        refuse_doubt(f"the marks in this grid are a whole answer; {advice}")


def _is_whole(grounding: Grounding, settled: dict[Number, int]) -> bool:
    unknowns = [entry for answer in grounding.answers.values() for entry in answer.items()]
    if grounding.genre.finds_numbers:
        kinds = (x for x in grounding.genre.clues.values() if PENCIL in x.written_as)
        given = {place for kind in kinds for place in grounding.board.clues[kind.name]}
        return all(unknown in settled or place in given for place, unknown in unknowns)
    evaluator = Evaluator({unknown: settled.get(unknown, unknown.low) for _, unknown in unknowns})
    return all(evaluator[fact.truth] == YES for fact in grounding.facts(Watch()))
