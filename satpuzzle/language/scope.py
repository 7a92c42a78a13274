"""The names that a genre declares, and the expressions and rules that are compiled with them."""

import keyword
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from satpuzzle.errors import PuzzleError, under_key
from satpuzzle.families import settings
from satpuzzle.geometry.cells import SIDES
from satpuzzle.language import syntax
from satpuzzle.language.declarations import Expression, Rule, Technique
from satpuzzle.language.looks import ornaments_in
from satpuzzle.language.notation import GENRE_KEYS, Notation
from satpuzzle.language.syntax import Name
from satpuzzle.toml_text import Origin
from satpuzzle.words import quoted

TAKEN = (*GENRE_KEYS, *SIDES, "kind", "size", "rows", "columns", "remarks")
"""The keys that a puzzle file has already, so that no setting or grid can be named so."""

_NAMING = "name", "about"
_RULE_KEYS = "for", "draw", "drafts"
_DEFINED = re.compile(r"\s*(\w+)\s*(?:\(([\w\s,]+)\)\s*)?")
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


class Scope(Notation):
    hidden_settings: frozenset[str]
    """Those of a built-in genre whose names a user's genre has taken. They are never set."""
    definitions: dict[str, Expression]
    techniques: list[Technique]
    _names: dict[str, Name]
    _origin: Origin
    _within: tuple[str, ...] = ()
    """The table of the file that its own keys stand in."""

    def _declare(self, name: str, meaning: Name, is_key: bool = False) -> None:
        with under_key(name):
            if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or keyword.iskeyword(name):
                raise PuzzleError("a name is letters, digits and _, and no word such as `in`")
            grids = (kind.grid for kind in self.clues.values())
            is_taken = is_key and (name in (*TAKEN, "board", *grids) or not name.islower())
            if name in self._taken or is_taken:
                raise PuzzleError("this name is taken" + ", or not in lower case" * is_key)
        if name in self.settings:
            del self.settings[name]
            self.hidden_settings |= {name}
        self._names[name] = meaning._replace(slot=f"{name}'") if name in self._names else meaning

    @property
    def _taken(self) -> set[str]:
        return {"true", "false", *(name for name, x in self._names.items() if not x.yields)}

    def slot(self, name: str) -> str:
        """What compiled code calls a setting, a kind of clue or an answer."""
        return syntax.OWN + (self._names[name].slot or name)

    def _define(self, head: str, text: Any) -> None:
        with under_key("define", head):
            if not (parts := _DEFINED.fullmatch(head)):
                raise PuzzleError("expected a name, or one with variables as in 'lit(c)'")
            parameters = re.findall(r"\w+", parts[2] or "")
            if len(set(parameters) - self._taken) < len(parameters):
                raise PuzzleError("each variable needs a name of its own")
        definition = self._expression(text, ("define", head), parameters)
        with under_key("define"):
            self._declare(parts[1], definition.compiled.name)
        self.definitions[self.slot(parts[1]).removeprefix(syntax.OWN)] = definition

    def _of_answer(self, answer: str, key: str, text: str) -> Expression:
        expression = self._expression(text, ("answer", answer, key), ["c"] * (key == "show"), key)
        if key != "show" and expression.compiled.name.uses_answer:
            with under_key(key):
                raise PuzzleError("this cannot depend on an answer")
        return expression

    def _rules_under(self, table: str, keys: Mapping[str, Any]) -> list[Rule]:
        rules = [self._rule(entry, table, number) for number, entry in _numbered(keys, table)]
        for number, rule in enumerate(rules, 1) if table == "checks" else ():
            if any(x and x.compiled.name.uses_answer for x in (rule.loop, rule.holds)):
                with under_key(table, str(number)):
                    raise PuzzleError("a check cannot depend on an answer; make it a rule")
        return rules

    def _techniques_in(self, keys: Mapping[str, Any]) -> Iterator[Technique]:
        """Several may have one name. They then share its grade, and the first one's `about`."""
        grades = {x.name: x.grade for x in self.techniques}
        for number, entry in _numbered(keys, "techniques"):
            with under_key("techniques", number):
                wanted = ("name", "say", "holds"), ("for", "grade", "about")
                own = dict(settings.table(settings.mapping(entry), *wanted))
                name, about = (" ".join(settings.text(x, own.pop(x, "")).split()) for x in _NAMING)
                usual = grades.get(name := name.lower(), settings.GRADES[0])
                grade = settings.one_of("grade", own.pop("grade", usual), settings.GRADES)
                if not name or grades.setdefault(name, grade) != grade:
                    raise PuzzleError("a technique needs a name, and one grade for that name")
            yield Technique(name, grade, about, self._rule(own, "techniques", number))

    def _rule(self, entry: Any, table: str, number: str) -> Rule:
        with under_key(table, number):
            keys = settings.table(settings.mapping(entry), ("say", "holds"), _RULE_KEYS)
            words = " ".join(settings.text("say", keys["say"]).split())
            loop = None
            if "for" in keys:
                text = settings.text("for", keys["for"])
                with under_key("for"):
                    compiled = syntax.loop(text, self._names)
                loop = Expression(compiled, self._origin, (*self._within, table, number, "for"))
            ornaments = ornaments_in(keys["draw"], True) if "draw" in keys else ()
            if ornaments and (not loop or loop.compiled.name.uses_answer):
                raise PuzzleError("`draw` needs a `for` over places that the board alone decides")
        variables = (loop and loop.compiled.variables) or ["_"]
        holds = self._expression(keys["holds"], (table, number, "holds"), variables)
        say = self._phrase(words, (table, number, "say"), variables)
        with under_key(table, number):
            binds_drafts = settings.flag("drafts", keys.get("drafts", True))
        return Rule(loop, holds, say, ornaments, binds_drafts)

    def _phrase(
        self, words: str, key: tuple[str, ...], parameters: Sequence[str] = ()
    ) -> list[str | Expression]:
        """Words with expressions in braces."""
        pieces = enumerate(_PLACEHOLDER.split(words))
        return [self._expression(x, key, parameters) if i % 2 else x for i, x in pieces]

    def _expression(
        self,
        text: Any,
        key: tuple[str, ...],
        parameters: Sequence[str] = (),
        blame: str | None = None,
        names: Mapping[str, Name] | None = None,
    ) -> Expression:
        """`blame` is the last part of the key, where the caller names the rest."""
        with under_key(*([blame] if blame else key)):
            if not isinstance(text, str):
                raise PuzzleError(f"expected an expression in quotes, not {quoted(text)}")
            compiled = syntax.expression(text, self._names if names is None else names, parameters)
        return Expression(compiled, self._origin, (*self._within, *key))


def _numbered(keys: Mapping[str, Any], table: str) -> list[tuple[str, Any]]:
    if not isinstance(entries := keys.get(table, []), list | tuple):
        raise settings.wrong(table, entries, f"a list; start each rule with [[{table}]]")
    return [(str(number), entry) for number, entry in enumerate(entries, 1)]
