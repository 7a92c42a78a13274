"""An inference from a rulebook as a short sentence, and its workings."""

from satpuzzle.engines.propagation import Values
from satpuzzle.reasoning import cases
from satpuzzle.reasoning.reasoner import Reasoner
from satpuzzle.reasoning.suppositions import Inference, Link
from satpuzzle.words import counted, listed

QUOTED = 3  # rules in one sentence


class Reciter:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner, self._book = reasoner, reasoner.book

    def tell(self, step: Inference) -> tuple[str, list[str]]:
        rules, outcome = self.sentences(step.statements), self._words(step.values)
        supposed = self._words({variable: 1 - value for variable, value in step.values.items()})
        if step.chain and len(step.values) > 1:
            return f"One move ahead, {outcome}: each would break {rules[0]}.", []
        if step.chain:
            sentence = f"Supposing that {supposed} leads to a contradiction, so {outcome}."
            return sentence, [self._link(link, step) for link in step.chain]
        if step.technique == "deep":
            found = cases.in_words(supposed, step.cases(), self._words, self._failure)
            return (
                f"{counted(len(rules), 'rule leaves', 'rules leave')} no choice, so {outcome}.",
                [*rules, *found],
            )
        if step.last and not step.last.is_full and self._is_one_placed(step):
            return self._last_way(step.last.rule is None, outcome, rules)
        if not rules:
            return f"Nothing else is left, so {outcome}.", []
        if len(rules) <= QUOTED:
            return f"By {listed(rules)}, {outcome}.", []
        return f"By these {len(rules)} rules, {outcome}.", rules

    def sentences(self, statements: list[int]) -> list[str]:
        return list(dict.fromkeys(self._book.statements[index].sentence for index in statements))

    def _words(self, values: Values) -> str:
        return self._book.words(self._reasoner.decided(values))

    def _failure(self, statement: int) -> str:
        return f"{self._book.statements[statement].sentence} cannot hold"

    def _is_one_placed(self, step: Inference) -> bool:
        choices = self._reasoner.decided(step.values)
        return list(choices.values()) == [1] and all(map(self._book.is_pencil_mark, choices))

    def _last_way(self, is_alone: bool, outcome: str, rules: list[str]) -> tuple[str, list[str]]:
        """The first of the rules has only one way left, unless it is the cell that has."""
        start = "Only one value is left" if is_alone else f"Only one way is left to keep {rules[0]}"
        others = rules[not is_alone :]
        if len(others) > QUOTED:
            return f"{start}: {outcome}. The others would each break one of these:", others
        why = f" The others would break {listed(others, 'or')}." * bool(others)
        return f"{start}: {outcome}.{why}", []

    def _link(self, link: Link, step: Inference) -> str:
        if link.statement is not None:
            rule = self._book.statements[link.statement].sentence
            forced = f"then by {rule}, {self._words(link.values)}"
            return forced if link.values else f"but then {self._failure(link.statement)}"
        if link.values:
            return f"so {self._words(link.values)}"
        assert step.last
        choices = self._reasoner.decided(dict.fromkeys(map(abs, step.last.literals), 0))
        if len(choices) < len(step.last.literals) or not choices:
            return "but that cannot all be so"
        amount = "two values" if step.last.is_full else "no value left"
        return f"but then {self._book.place(next(iter(choices)))} has {amount}"
