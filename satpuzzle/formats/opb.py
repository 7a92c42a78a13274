"""OPB, the pseudo-Boolean competition's format: read as a system, and written from any model."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from satpuzzle import limits
from satpuzzle.errors import PuzzleError, as_whole_file, refuse_doubt
from satpuzzle.families import puzzle_from
from satpuzzle.families.base import Puzzle
from satpuzzle.files import lines_of
from satpuzzle.model import Model
from satpuzzle.words import quoted

_HEADER = re.compile(
    r"\*\s*+#variable=\s*+([0-9]{1,18})(?:\s++#constraint=\s*+([0-9]{1,18}))?", re.IGNORECASE
)
_DIRECTIVE = re.compile(r"(?im)^\*[ \t]*+(?:p[ \t]++\w++|ind|xor|w)[ \t]++[-~x]*+[0-9].*")
_TERM = re.compile(r"\s*+([-+]?+\s*+[0-9]++)\s*+\*?+\s*+(~?)x([0-9]{1,18})\b")
_STATEMENT = re.compile(
    rf"(min\s*+:|max\s*+:)?((?:{_TERM.pattern})*+)\s*+(?:(>=|<=|=)\s*+([-+]?+\s*+[0-9]++))?"
)


def looks_like(text: str) -> bool:
    """The header is among the comments at the top."""
    top = re.match(r"(?:\s*+(?:\*|//).*+)*+", text)
    return bool(top and _HEADER.search(top[0]))


def read(text: str, name: str, overrides: Mapping[str, Any]) -> Puzzle:
    """Each statement keeps its line, so that messages about the system fit the file."""
    if directive := _DIRECTIVE.search(text):
        cause = f"{quoted(directive[0])} may change another counter's count, and is not read"
        line = text.count("\n", 0, directive.start()) + 1
        refuse_doubt(f"{cause}; remove it for a plain count", line=line)
    header = _HEADER.search(text)
    written = lines_of(text.lower())
    lines = ["" if line.lstrip().startswith("*") else line.partition("//")[0] for line in written]
    *statements, rest = "\n".join(lines).split(";")
    declared = int(header[1]) if header else None
    limits.VARIABLES.enforce(declared or 0, "it declares")
    system: list[str] = []
    line = 1
    for statement in [*statements, rest]:
        start = line + statement[: len(statement) - len(statement.lstrip())].count("\n")
        line += statement.count("\n")
        if statement.strip():
            system += [""] * (start - 1 - len(system))
            system.append(_relation(statement.strip(), declared, start))
    if not header and not system:
        raise PuzzleError("there is neither a header nor a constraint here")
    if rest.strip():
        raise PuzzleError("the last statement does not end with ';'", line=len(system))
    relations = sum("=" in relation for relation in system)
    if header and header[2] and int(header[2]) != relations:
        raise PuzzleError(f"the header declares {header[2]} constraints, and there are {relations}")
    every_variable = f"variables: x1..x{declared}" if declared else " + 0 = 0"
    with as_whole_file("system"):
        in_order = (
            [every_variable, *system[1:]] if system[:1] == [""] else [*system, every_variable]
        )
        return puzzle_from({"kind": "equations", "system": "\n".join(in_order), **overrides}, name)


def _relation(statement: str, declared: int | None, line: int) -> str:
    parts = _STATEMENT.fullmatch(statement)
    if parts is None or bool(parts[1]) == bool(parts[6]):
        cause = "expected a linear constraint such as '+1 x1 -2 x2 >= 1 ;', or 'min:' and a sum"
        raise PuzzleError(cause, line=line)
    terms = []
    for weight, negated, variable in _TERM.findall(parts[2]):
        if not int(variable) or (declared is not None and int(variable) > declared):
            raise PuzzleError(f"x{variable} is not among the declared variables", line=line)
        weight = "".join(weight.split())
        terms.append(
            f"+ {weight} - " * bool(negated) + f"{'' if negated else '+ '}{weight} x{int(variable)}"
        )
    return " ".join(
        [parts[1] or "", *terms, "+ 0", parts[6] or "", "".join((parts[7] or "").split())]
    )


def opb_lines(
    model: Model, labels: Sequence[str], costs: Mapping[int, int], note: str
) -> Iterator[str]:
    statements = []
    for constraint in model.constraints:
        terms, shift = _signed(dict(constraint.terms))
        if constraint.never_holds:
            statements.append("+1 x1 >= 2")
        elif constraint.low == constraint.high:
            statements.append(f"{_sum(terms, 1)} = {constraint.low - shift}")
        else:
            if constraint.low:
                statements.append(f"{_sum(terms, 1)} >= {constraint.low - shift}")
            if constraint.high < constraint.capacity:
                statements.append(f"{_sum(terms, -1)} >= {shift - constraint.high}")
    variables = max(model.size, min(len(statements), 1))
    yield f"* #variable= {variables} #constraint= {len(statements)}\n"
    yield from (f"* x{variable} {label}\n" for variable, label in enumerate(labels, 1))
    if costs:
        yield f"* {note}\n"
        yield f"min: {_sum(_signed(costs)[0], 1)} ;\n"
    yield from (f"{statement} ;\n" for statement in statements)


def _signed(terms: Mapping[int, int]) -> tuple[dict[int, int], int]:
    """Over plain variables, with the constant that the negations leave."""
    signed = {abs(literal): weight if literal > 0 else -weight for literal, weight in terms.items()}
    return signed, sum(weight for literal, weight in terms.items() if literal < 0)


def _sum(terms: Mapping[int, int], sign: int) -> str:
    return " ".join(f"{sign * weight:+} x{variable}" for variable, weight in terms.items())
