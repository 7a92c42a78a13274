"""Any competition-style solver, run afresh for each question. Nothing it says is taken on trust,
except "unsatisfiable", which only the reference or a proof can check."""

import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from satpuzzle.cnf import solver_output
from satpuzzle.cnf.cardinality import Formula
from satpuzzle.cnf.dimacs import plain_lines
from satpuzzle.errors import PuzzleError, Undecided
from satpuzzle.watch import PATIENCE, Watch
from satpuzzle.words import quoted
from satpuzzle.worker import ending_with_parent

EXIT_STATUSES = {True: (0, 10), False: (0, 20), None: (0,)}


def command_from(text: str) -> tuple[str, ...]:
    """Split as a shell would, but never run by one."""
    try:
        words = tuple(shlex.split(text))
    except ValueError as error:
        raise PuzzleError(f"the solver command cannot be read: {error}") from None
    if not words or not shutil.which(words[0]):
        raise PuzzleError(f"the solver command {quoted(' '.join(words[:1]))} was not found")
    return words


class OutsideSolver:
    """It is given the formula's file as its last argument."""

    effort_spent = 0

    def __init__(self, command: Sequence[str], watch: Watch) -> None:
        self._command, self._watch = command, watch
        self._formula = Formula(0)
        self._true: frozenset[int] = frozenset()

    def load(self, formula: Formula) -> None:
        self._formula.size = formula.size
        self._formula.clauses += formula.clauses
        formula.clauses.clear()

    def add(self, clause: Sequence[int]) -> None:
        self._formula.clauses.append(clause)

    def solve(self, assumptions: Sequence[int] = (), effort: int | None = None) -> bool:
        formula = Formula(self._formula.size, [*self._formula.clauses, *([x] for x in assumptions)])
        status, output = self._run(formula)
        try:
            verdict, self._true = solver_output.read(output, formula.size)
        except PuzzleError as error:
            raise Undecided(f"the solver ended with status {status}, and {error.cause}") from None
        if verdict is None or status not in EXIT_STATUSES[verdict]:
            raise Undecided(f"the solver ended with status {status} and no answer to be trusted")
        if verdict and not all(map(self._satisfies, self._watch.through(formula.clauses, 4096))):
            raise Undecided("the solver gave a model that breaks the formula")
        return verdict

    def true_variables(self, up_to: int) -> tuple[int, ...]:
        return tuple(sorted(variable for variable in self._true if variable <= up_to))

    def prefer_true(self, up_to: int) -> None:
        """It cannot be told."""

    def _satisfies(self, clause: Sequence[int]) -> bool:
        return any((abs(literal) in self._true) == (literal > 0) for literal in clause)

    def _run(self, formula: Formula) -> tuple[int, str]:
        with TemporaryDirectory(prefix="satpuzzle-") as folder:
            question, answer = Path(folder, "formula.cnf"), Path(folder, "output")
            with question.open("w") as file:
                file.writelines(self._watch.through(plain_lines(formula), 4096))
            with answer.open("wb") as output:
                status = self._wait_for(self._start(question, output.fileno()))
            return status, answer.read_text(errors="replace")

    def _start(self, question: Path, output: int) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                [*self._command, question],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
                preexec_fn=ending_with_parent(),
            )
        except OSError as error:
            raise PuzzleError(f"the solver command cannot be run: {error.strerror}") from None

    def _wait_for(self, process: "subprocess.Popen[bytes]") -> int:
        try:
            while True:
                self._watch.tick()
                with suppress(subprocess.TimeoutExpired):
                    return process.wait(PATIENCE)
        finally:
            if hasattr(os, "killpg"):  # with whatever it started in turn
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
