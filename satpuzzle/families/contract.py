"""What a family provides. Engines, commands and formats know a family through this alone."""

from collections.abc import (
    Callable,
    Generator,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
    Set,
)
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from satpuzzle.errors import PuzzleError
from satpuzzle.families.clueing import Clueing
from satpuzzle.families.goal import Goal
from satpuzzle.families.live import LiveEncoder
from satpuzzle.families.odds import Odds
from satpuzzle.families.pencil import Pencil
from satpuzzle.families.reference import Position
from satpuzzle.families.rulebook import Rulebook
from satpuzzle.families.rulebook import Wording as Wording
from satpuzzle.families.solution import Choice, P, Solution
from satpuzzle.groups import Equivalence
from satpuzzle.model import Constraint, Encoding, Model, Stage
from satpuzzle.watch import Watch

ShortName = Callable[[str, dict[str, str]], dict[str, Any]]
"""From a short name's SIZE and keys to the keys of a puzzle file."""


class TextFormat(NamedTuple):
    """A plain text file that is, as a whole, the value of one key."""

    key: str
    suffix: str
    recognises: Callable[[str], bool]
    noun: str = ""
    """What messages call such a text, such as "equations". By default, the family's kind."""


class Grouping(NamedTuple):
    """How `count --by` sorts solutions. A solution's group follows from a sum over its choices."""

    weight: Callable[[Any], int]
    group: Callable[[int], Any]
    """From the sum to a value that can be sorted, and written as JSON."""
    words: Callable[[Any], str]


class Strip(NamedTuple):
    """A puzzle's model, from which those of its shorter boards follow."""

    model: Model
    slices: list[list[Constraint]]
    """The rest of its constraints: for each cell an at-most-one, over all variables that use it."""


@dataclass(frozen=True)
class Planner(Generic[P]):
    """What a family adds when its solutions are sequences of moves."""

    wants_fewest: Callable[[P], bool]
    """Whether the puzzle states no horizon, so that its solutions are the shortest plans."""

    with_horizon: Callable[[P, int], P]

    stages: Callable[[P, Watch], Iterator[Stage]]
    """The encoding of such a puzzle at each horizon, from 0."""

    suits_sat: Callable[[P], bool]
    """Whether SAT answers at once. If not, `auto` asks the reference."""

    fewest: Callable[[P, Watch], int]
    """The length of a shortest plan, from the reference."""

    count: Callable[[P, Watch], int]
    """The number of plans, from the reference, without listing them."""

    long_plan: Callable[[P], Set[Any] | None]
    """The only solution, if it is too long to hold. It is made and checked as it is read."""

    floors: Callable[[P, Watch], Iterable[int]] = lambda *_: ()
    """Ever higher lower bounds on `fewest`, as the reference works towards it."""


@dataclass(frozen=True)
class Family(Generic[P, Choice]):
    puzzle: type[P]
    solution: type[Solution[P, Choice]]

    broken_rule: Callable[[P, frozenset[Choice]], str | None]
    """The rule checker: which rule the choices break, and where."""

    start: Callable[[P, Watch], Position[Any]]
    """The reference backtracker's first position."""

    encode: Callable[[P, Watch], Encoding[Any]]

    label: Callable[[Any], str]
    """A variable's meaning as one line of ASCII. Exports store it, so it never changes."""

    obstacle: Callable[[P, Watch], str | None]
    """A cheap reason why there is no solution, if there is one."""

    read_answer: Callable[[P, str | Mapping[str, Any]], frozenset[Choice] | str]
    """The choices in a drawing or a JSON solution, or why it cannot be an answer to the puzzle."""

    goal: Callable[[P, bool | None], Goal]
    """What `best` looks for, when told to maximise, to minimise or nothing."""

    encode_in_full: Callable[[P, Watch], Encoding[Any]] | None = None
    """If `encode` adds rules lazily: an encoding that states them all, for exports and proofs."""

    read_intended: Callable[[P, str | Mapping[str, Any]], frozenset[Choice] | str] | None = None
    """As `read_answer`, for a repair: the drawing may show clues that the board no longer has."""
    has_ruled_answers: bool = False
    """Whether bars and rulers in a drawn answer are part of it, and not a table's."""

    obstacle_first: bool = True
    """False if a solver meets those reasons at once, so that they are needed only to explain."""

    symmetries: Callable[[P], Sequence[Callable[[Any], Any]]] | None = None
    """Maps of choices and meanings that generate the puzzle's group. None if there is no board."""

    choices: Callable[[Iterable[Hashable]], frozenset[Any]] = frozenset
    """The choices among the meanings of an assignment's true variables."""

    short_names: Callable[[], Mapping[str, ShortName]] = dict

    text_format: TextFormat | None = None

    exports: Mapping[str, Callable[[P], Iterator[str] | None]] = field(default_factory=dict)
    """The family's own writers, by format. With None, one leaves the puzzle to the usual writer."""

    planner: Planner[P] | None = None

    wording: Callable[[P], Wording] | None = None
    """It gives the family `explain` and `odds`, if its choices are its variables' meanings."""

    encode_with: Callable[[P, Mapping[Any, int], Watch], Encoding[Any]] | None = None
    """For a `ClueBoard`: its encoding with these clues, each of which could be left out."""

    without_total: Callable[[P], P | None] = lambda _: None
    """If the puzzle fixes how many choices a solution has: the same puzzle without that rule."""

    symmetries_among: Callable[[P, Equivalence], Sequence[Callable[[Any], Any]]] | None = None
    """As `symmetries`, for another choice than all rotations and reflections."""

    assembled: Callable[[P], Generator[tuple[P, float], Any, Any]] | None = None
    """A way to one solution through smaller puzzles. It yields each with the seconds to spend.

    It is sent the choices of a solution, which are empty if there is none, or None if time ran out.
    It returns those of the whole, or None.
    """

    groupings: Mapping[str, Callable[[P], Grouping]] = field(default_factory=dict)
    """By name, what `count --by` takes beside "objects"."""

    strip: Callable[[P, int, Watch], Strip | None] = lambda *_: None
    """For a whole box whose longest axis is given, if one sweep can count every length."""

    shares_lengths: bool = False
    """With no `strip`: whether the sweeps of a table's lengths are likely to begin alike."""

    allows_no_cells: Callable[[Mapping[str, Any]], bool] = lambda _: True
    """Whether a puzzle with these keys has its one, empty, solution on a board with a side of 0."""

    upgraded: Callable[[Mapping[str, Any]], Mapping[str, Any]] = dict
    """The keys in an older formula or checkpoint, as this release would have them."""

    clueing: Callable[[P], Clueing[P]] | None = None
    """It gives the family `generate`, repairs and redundant clues. A `ClueBoard` needs none."""

    pencil: Callable[[P, Set[Any], Set[Any], Sequence[Solution[P, Any]]], Pencil[P]] | None = None
    """It gives the family `candidates`. `Pencil` itself serves if the choices are cells."""

    live: Callable[[bool], LiveEncoder[P]] | None = None
    """If much of one board's encoding can serve the next. It is told whether edits will come."""

    rulebook: Callable[[P, Watch], Rulebook] | None = None
    """It gives `explain` to a family whose rules are more than the sums of a `wording`."""

    odds: Callable[[P, Mapping[Any, Fraction]], Odds[P]] | None = None
    """It gives `odds` to a family that has no `wording`."""

    with_objective: Callable[[P, str], P] | None = None
    """The puzzle whose `goal` is an expression. With it, `count --by` takes any such."""

    moves_helpers: bool = True
    """False if `symmetries` take only choices. They are then sought only for a count up to them."""

    transfer_states: Callable[[P, int, int], int | None] = lambda *_: None
    """For a strip along an axis: the states of its transfer matrix, if they are at most so many."""

    def read(self, keys: Mapping[str, Any], name: str) -> P:
        """The puzzle with these keys, `kind` aside."""
        return self.puzzle.from_keys(keys, name)

    def in_full(self, puzzle: P, watch: Watch) -> Encoding[Any]:
        """The encoding with no lazy rules."""
        encoding = (self.encode_in_full or self.encode)(puzzle, watch)
        if encoding.model.is_lazy:
            raise PuzzleError("a formula cannot hold this puzzle's rules that are added lazily")
        return encoding
