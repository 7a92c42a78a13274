"""Lines of prose that a reader skips. One that sounds like a rule is never skipped in silence."""

import re

from satpuzzle.words import quoted

_RULE_WORDS = re.compile(
    r"\b(no(?! ?[.0-9])|not|never|must|cannot|only|each|every|exactly|at most|at least|if|iff"
    r"|unless|either|or|nor|xor|nand|implies|touch\w*|adjacent|diagonal\w*|wrap\w*|tor(us|oidal)"
    r"|hex(agon\w*)?)\b",
    re.IGNORECASE,
)


def sounds_like_a_rule(text: str) -> bool:
    return bool(_RULE_WORDS.search(text))


def not_read(line: int, text: str) -> str:
    """The warning for a skipped line."""
    return f"line {line}, {quoted(text)}, is not read; if it is only a remark, start it with '# '"
