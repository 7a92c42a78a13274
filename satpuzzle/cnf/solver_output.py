"""What another SAT solver printed: competition style, or MiniSat's result file."""

import re
from typing import NamedTuple

from satpuzzle.errors import PuzzleError
from satpuzzle.words import quoted

_VERDICTS = {
    "SATISFIABLE": True,
    "SAT": True,
    "UNSATISFIABLE": False,
    "UNSAT": False,
    "UNKNOWN": None,
    "INDET": None,
    "INDETERMINATE": None,
}
_LITERAL = re.compile(r"[-+]?[0-9]{1,18}")


class Verdict(NamedTuple):
    satisfiable: bool | None
    true: frozenset[int] = frozenset()


def read(text: str, variables: int) -> Verdict:
    """The verdict and the first model, for a formula with so many variables."""
    verdicts: list[bool | None] = []
    literals: set[int] = set()
    for number, line in enumerate(text.upper().splitlines(), 1):
        words = line.split() or ["C"]
        if (
            len(words) <= 2
            and words[-1] in _VERDICTS
            and (words[0] != "C" or words[-1] == "UNKNOWN")
        ):
            verdicts.append(_VERDICTS[words[-1]])
        elif 0 not in literals and (words[0] == "V" or _are_literals(words, verdicts)):
            _add_literals(words[words[0] == "V" :], literals, variables, number)
    decided = {verdict for verdict in verdicts if verdict is not None}
    if not verdicts or len(decided) > 1 or (literals and True not in decided):
        raise PuzzleError(
            "this is not a solver's result: it needs one line such as 's SATISFIABLE'"
        )
    if True in decided and 0 not in literals:
        raise PuzzleError("the model is missing or cut short (MiniSat writes it to a result file)")
    return Verdict(next(iter(decided), None), frozenset(v for v in literals if v > 0))


def _are_literals(words: list[str], verdicts: list[bool | None]) -> bool:
    return True in verdicts and bool(_LITERAL.fullmatch(words[0]))


def _add_literals(words: list[str], literals: set[int], variables: int, line: int) -> None:
    for word in words:
        if not _LITERAL.fullmatch(word):
            raise PuzzleError(f"{quoted(word.lower())} is not a literal", line=line)
        literal = int(word)
        if abs(literal) > variables:
            raise PuzzleError(f"the formula has no variable {abs(literal)}", line=line)
        if literal and -literal in literals:
            raise PuzzleError(f"variable {abs(literal)} is both true and false", line=line)
        literals.add(literal)
