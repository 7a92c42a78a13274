"""The stated limits. Each is checked against an estimate, before anything that large is built."""

import re
from typing import NamedTuple

from satpuzzle.errors import LimitError


class Limit(NamedTuple):
    most: int
    unit: str

    def enforce(self, amount: int, subject: str) -> None:
        if amount > self.most:
            raise LimitError(f"{subject} {amount:,} {self.unit}, past the limit of {self.most:,}")


CELLS = Limit(1_000_000, "cells")
PIECE_CELLS = Limit(10_000, "cells")
LITERALS = Limit(20_000_000, "literals")
CLAUSES = Limit(20_000_000, "clauses")
SIZES = Limit(10_000, "sizes")
PUZZLE_FILE = Limit(8_000_000, "bytes")
ANSWER_FILE = Limit(600_000_000, "bytes")
SEARCH_TABLE = Limit(256_000_000, "bytes")
WCNF_WEIGHT = Limit(2**63 - 1, "in weights")
GENERATED_CELLS = Limit(10_000, "cells")
PRINTED_CELLS = Limit(10_000, "cells")
STUDIO_CELLS = Limit(10_000, "cells")
STUDIO_MESSAGE = Limit(12_000_000, "bytes")  # a puzzle file of the largest size, in Base64
STUDIO_DOWNLOAD = Limit(100_000_000, "bytes")
BOOKLET = Limit(2000, "puzzles")
VARIABLES = Limit(2_000_000, "variables")
FORMULA_FILE = Limit(100_000_000, "bytes")
UNPACKED = Limit(50_000_000, "bytes")
LINK = Limit(1_000_000, "characters")
UNPACKED_LINK = Limit(4_000_000, "characters")
GENRE_CELLS = Limit(40_000, "cells")
RULE_STEPS = Limit(5_000_000, "steps")
EXPRESSION = Limit(5000, "characters")
NESTING = Limit(100, "levels")
TABLE_COLUMNS = Limit(10_000, "bars")
ARRAY_DEPTH = Limit(4, "levels of brackets")
VALUES = Limit(10_000, "values")
POLYOMINO_CELLS = Limit(8, "cells")
SAMPLES = Limit(1_000_000, "samples")
SHIFTS = Limit(400, "shifts")  # since their group is held whole
INCLUDED = Limit(100, "genres")  # in one `rule`, with those that they include
JOBS = Limit(1024, "jobs")


def enforce_on_words(text: str, comment: str, subject: str) -> None:
    """Refuse a formula with too many literals by counting words, ten times faster than parsing it.

    Lines that start with `comment` do not count, and nor does one word a line.
    """
    if len(text) <= 2 * LITERALS.most:
        return
    words = 0
    for block in re.finditer(r"(?s).{1,1000000}[^\n]{0,1000000}", text):
        lines = block[0]
        if comment in lines:
            lines = re.sub(f"(?m)^{re.escape(comment)}.*", "", lines)
        words += len(lines.split()) - lines.count("\n") - 2
        LITERALS.enforce(words, f"{subject} at least")
