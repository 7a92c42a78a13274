"""A system that release 0.1.0 stored in a formula or a checkpoint, as this release would."""

import re
from collections.abc import Mapping
from typing import Any

from satpuzzle.families.equations.syntax import is_stated, statements

_SUM_OF_ZEROS = re.compile(r"(?m)^((?:\+ 0x[0-9]++ )++)\+ 0 = 0$")


def upgraded(keys: Mapping[str, Any]) -> Mapping[str, Any]:
    if not isinstance(system := keys.get("system"), str):
        return keys
    return {**keys, "system": _SUM_OF_ZEROS.sub(_as_declaration, _with_title_as_comments(system))}


def _with_title_as_comments(system: str) -> str:
    """That release skipped titles that are now refused, such as one that names a variable."""
    lines = system.splitlines(keepends=True)
    for row, line in statements(system):
        if is_stated(line):
            break
        lines[row] = "# " + lines[row]
    return "".join(lines)


def _as_declaration(zeros: re.Match[str]) -> str:
    """It declared an OPB file's variables by a sum in which each has the coefficient 0."""
    number = zeros[1].count("x")
    is_whole = zeros[1] == "".join([f"+ 0x{variable} " for variable in range(1, number + 1)])
    return f"variables: x1..x{number}" if is_whole else zeros[0]
