"""The C++ kernel, as the files of kernel/python/ bind it."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, IntFlag
from types import ModuleType
from typing import TypeAlias, overload

from winnable.layouts.moves import Move

#: A search calls it now and then with the nodes so far. It returns True to cancel the search.
_Watcher: TypeAlias = Callable[[int], bool] | None

#: A digest of the kernel's source.
VERSION: str
MOST_COLUMNS: int
#: The code of a card that the player has not seen, in a `View`.
UNSEEN: int
#: The highest weight that a term of a heuristic may have. The lowest is 0.
LARGEST_WEIGHT: int
#: The code that stands for a redeal in a line of `solve_gaps`.
GAPS_REDEAL: int
#: For each class of layouts/rules/form.py, this submodule has one of the same name.
form: ModuleType

class Trait(IntFlag):
    # These are the ones that Python asks for. kernel/model/traits.hpp has them all.
    one_pack = ...
    no_cells = ...
    standard_foundations = ...
    one_suitless_foundation = ...
    no_returns = ...
    suits_leave_whole = ...
    cards_leave_in_pairs = ...
    no_building = ...
    builds_down = ...
    nothing_fills_spaces = ...
    any_pile_moves = ...
    goal_is_all_cards = ...
    columns_are_alike = ...
    only_removals = ...
    only_moves_and_deals = ...

ORDINARY_TRAITS: Trait
KLONDIKE_TRAITS: Trait

class Reduction(IntFlag):
    # The others are in kernel/search/reductions.hpp.
    relaxation = ...
    best_first = ...
    prover = ...

#: The traits that each reduction needs, by the reduction's name.
NEEDS: dict[str, Trait]

class SearchKind(Enum):
    # The members are in kernel/search/choice.hpp.
    general = ...

class SearchPlan:
    kind: SearchKind
    from_the_start: int
    later: int

def plan_for(position: Position) -> SearchPlan: ...

class Rules:
    def __init__(
        self,
        form: object,
        locked: Sequence[int | None],
        shuffles: Sequence[Sequence[int]],
        grid: Sequence[int | None],
    ) -> None: ...
    #: The traits that hold throughout the game.
    traits: Trait

class Position:
    def __init__(
        self,
        rules: Rules,
        columns: Sequence[Sequence[int]],
        face_down: Sequence[int],
        reserve: Sequence[int],
        cells: Sequence[int],
        stock: Sequence[int],
        waste: Sequence[int],
        foundations: Sequence[int | None],
        redeals: int | None,
    ) -> None: ...
    #: The traits that hold from this position on.
    traits: Trait

class PositionStack:
    def __init__(self, start: Position) -> None: ...
    def legal_moves(self) -> list[int]: ...
    #: An illegal move changes nothing, and gives False.
    def push(self, move: int, /) -> bool: ...
    def pop(self) -> None: ...
    def copy_from(self, other: PositionStack, /) -> None: ...
    def won(self) -> bool: ...
    def key(self) -> bytes: ...

class GapsLayout:
    def __init__(
        self,
        rows: Sequence[Sequence[int | None]],
        suits: Sequence[int],
        shuffles: Sequence[Sequence[int]],
        redeals_at_any_time: bool,
    ) -> None: ...

class GapsShortcuts:
    def __init__(
        self, floating_twos: bool, sleeping_cards: bool, gaps_reach: bool, persistent_gaps: bool
    ) -> None: ...

class AccordionLayout:
    def __init__(self, tops: Sequence[int], jumps: Sequence[int]) -> None: ...

class Limits:
    def __init__(self, seconds: float, nodes: int, bytes: int, threads: int = 1) -> None: ...

class Stop(Enum):
    time = 0
    nodes = 1
    memory = 2
    cancelled = 3

class Counting(Enum):
    actions = 0
    free_redeals = 1
    runs = 2

class Aim(Enum):
    par = 0
    any_line = 1
    shortest = 2

class Task:
    def __init__(self, counting: Counting, aim: Aim, switched_off: int) -> None: ...

class Report:
    stop: Stop | None
    nodes: int

class LineReport(Report):
    #: Each move as one number: see kernel/python/bindings.hpp.
    moves: list[int] | None
    method: str
    is_shortest: bool

class ShortenReport(LineReport):
    lower_bound: int

class CasualReport(LineReport):
    wins: int
    left_over: int

class PlayersReport(LineReport):
    #: The share of games lost, in thousandths, or None if it is outside the range asked for.
    losses: int | None

class TrapsReport(Report):
    #: The share of natural moves after which no win was found, in thousandths.
    traps: int

class GoalReport(Report):
    is_out_of_reach: bool

class DeadEnd:
    #: A set of cards, with a bit for each.
    never_leave: int
    kept: list[int]

class Sweep:
    #: Sets of cards, with a bit for each card. `stranded` is such a set too.
    leftovers: list[int]
    kept: list[int]
    kept_in_waste: int
    stranded: int
    fewest_cards_to_clear: int

class SweepReport(Report):
    sweep: Sweep | None

class FairReport(LineReport):
    win: float
    samples: int

class StuckReport(Report):
    is_stuck: bool | None

class View:
    """A position as its player knows it. Its cards may be `UNSEEN`."""

    def __init__(
        self,
        rules: Rules,
        columns: Sequence[Sequence[int]],
        face_down: Sequence[int],
        reserve: Sequence[int],
        cells: Sequence[int],
        stock: Sequence[int],
        waste: Sequence[int],
        foundations: Sequence[int | None],
        redeals: int | None,
        pool: Sequence[int],
        stand_ins: int,
    ) -> None: ...

class Network:
    @overload
    def __init__(self, seed: int) -> None: ...
    @overload
    def __init__(self, weights: Sequence[float]) -> None: ...
    @property
    def weights(self) -> list[float]: ...

class Prospect:
    win: float
    home: float

class SelfPlay:
    def __init__(self, network: Network, seed: int) -> None: ...
    @property
    def network(self) -> Network: ...
    def play(self, start: View, views: int, weight_of_thumb: float, rate: float) -> Prospect: ...

class Effort:
    def __init__(
        self,
        views: int,
        plans: int,
        samples: int,
        views_in_roll_out: int,
        plans_in_roll_out: int,
        chance_that_settles: float,
    ) -> None: ...

class Decoder:
    def __init__(self, move_of: Callable[[int], Move]) -> None: ...
    def move(self, code: int) -> Move: ...
    def line(self, report: LineReport) -> list[Move] | None: ...

def make_card(rank: int, suit: int) -> int: ...
def perft(position: Position, depth: int) -> int: ...
def published_reductions(position: Position) -> int: ...
def has_klondike_shape(position: Position) -> bool: ...
def has_goal_search(position: Position) -> bool: ...
def describe_dead_end(position: Position) -> DeadEnd | None: ...
def relaxation_refutes(position: Position, branches: int) -> bool: ...
def easier_game_refutes(
    position: Position, ordered_slots: int, free_pairs: int, nodes: int
) -> bool: ...
def heuristic_weights(position: Position) -> dict[str, int]: ...
def solve(
    position: Position,
    limits: Limits,
    switched_off: int,
    watcher: _Watcher,
    #: These replace the `heuristic_weights` of the same names, for this search alone.
    weights: Mapping[str, int] = ...,
) -> LineReport: ...
def solve_gaps(
    layout: GapsLayout, shortcuts: GapsShortcuts, limits: Limits, watcher: _Watcher
) -> LineReport: ...
def solve_accordion(
    layout: AccordionLayout, shortcuts: bool, limits: Limits, watcher: _Watcher
) -> LineReport: ...
def play_casually(
    layout: GapsLayout | AccordionLayout, games: int, limits: Limits, watcher: _Watcher
) -> CasualReport: ...
def steady_line(position: Position, limits: Limits, watcher: _Watcher) -> LineReport: ...
def steady_guess(position: Position, limits: Limits, watcher: _Watcher) -> LineReport: ...
def furthest_line(position: Position, limits: Limits, watcher: _Watcher) -> LineReport: ...
def shorten(
    position: Position,
    limits: Limits,
    length_to_beat: int,
    task: Task,
    #: Gets the nodes so far, the length to beat and the lower bound. Returns True to cancel.
    watcher: Callable[[int, int, int], bool],
) -> ShortenReport: ...
def sweep(position: Position, limits: Limits, watcher: _Watcher) -> SweepReport: ...
def try_to_clear(
    position: Position, limits: Limits, cards: int, watcher: _Watcher
) -> GoalReport: ...
def try_to_clear_relaxed(
    position: Position, limits: Limits, cards: int, watcher: _Watcher
) -> GoalReport: ...
def try_to_release(
    position: Position, limits: Limits, cards: int, watcher: _Watcher
) -> GoalReport: ...
def try_players(
    position: Position, limits: Limits, fewest: int, most: int, with_line: bool, watcher: _Watcher
) -> PlayersReport: ...
def count_traps(
    position: Position, limits: Limits, win: Sequence[int], nodes: int, watcher: _Watcher
) -> TrapsReport: ...
def fair_advice(
    view: View, limits: Limits, network: Network | None, effort: Effort, watcher: _Watcher
) -> FairReport: ...
def is_stuck(view: View, limits: Limits, watcher: _Watcher) -> StuckReport: ...
def klondike_sampling_applies_to(view: View) -> bool: ...
def klondike_sampling(view: View, limits: Limits, effort: int, watcher: _Watcher) -> FairReport: ...
def counts_show_no_progress(view: View) -> bool: ...

#: How many of a suit's top ranks may be worth points in a trick game.
COUNTING_RANKS: int

class TrickRules:
    """See kernel/tricks/rules.hpp."""

    seats: int
    our_seats: int
    trumps: int
    must_trump: bool
    ace_frees: bool
    trick_points: int
    rank_points: list[int]
    marriage_ranks: int
    marriage_points: list[int]

class TrickAim(Enum):
    best_card = ...
    each_card = ...
    line = ...
    narrowing = ...

class TricksReport(Report):
    #: Each legal card, with a lower and an upper bound on the points that are still to come.
    cards: list[tuple[int, int, int]]
    line: list[int]

def analyse_tricks(
    rules: TrickRules,
    hands: Sequence[int],
    leader: int,
    trick: Sequence[int],
    aim: TrickAim,
    limits: Limits,
    watcher: _Watcher,
) -> TricksReport: ...
def least_deadwood(hand: int, discards: int) -> int: ...
def deadwood_after_draws(hand: int, cards: Sequence[int]) -> list[int]: ...
