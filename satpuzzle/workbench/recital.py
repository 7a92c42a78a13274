"""An inference from a rulebook as a short sentence, and its workings."""

from satpuzzle.engines.propagation import Values
from satpuzzle.words import counted, listed
from satpuzzle.workbench import cases
from satpuzzle.workbench.reasoner import Reasoner
from satpuzzle.workbench.suppositions import Inference, Link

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
            return sentence, list(map(self._link, step.chain))
        if step.technique == "deep":
            found = cases.in_words(supposed, step.cases(), self._words, self._failure)
            return (
                f"{counted(len(rules), 'rule leaves', 'rules leave')} no choice, so {outcome}.",
                [*rules, *found],
            )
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

    def _link(self, link: Link) -> str:
        if link.statement is None:
            return (
                f"so {self._words(link.values)}"
                if link.values
                else "but then a cell has no value, or two"
            )
        if not link.values:
            return f"but then {self._failure(link.statement)}"
        return (
            f"then by {self._book.statements[link.statement].sentence}, {self._words(link.values)}"
        )
