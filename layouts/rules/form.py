"""The normal form: the rules of a building game, as the referee and the kernel both read them.

A rule file compiles to a `Form`, and nothing that plays a game looks at the file again. The form
has six parts: the pack, the pile groups, the actions with their guards, the triggers, the goal,
and what a player can see.

The kernel has a struct or an enum of the same name for each class here (`model/form.hpp`), and
is given every field that is not marked `DESCRIPTIVE`. It refuses a class, a field or a member
that it does not have, so a new rule cannot be forgotten there.
"""

from collections.abc import Iterable, Mapping
from dataclasses import field
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from winnable.layouts.cards import NO_CARD, Card, Pile
from winnable.layouts.frozen import Frozen

CardSet = frozenset[Card]
#: A relation between cards: each card is mapped to the cards that it is related to.
Relation = Mapping[Card, CardSet]
#: Marks a field that decides neither which moves are legal nor what they do.
DESCRIPTIVE = {"descriptive": True}


# The pack


class Pack(Frozen):
    #: How many ranks and suits there are, and how often each card occurs.
    ranks: int
    suits: int
    copies: int
    #: The ranks from the lowest to the highest, as the foundations count them.
    order: str = field(metadata=DESCRIPTIVE)
    cards: Pile = field(metadata=DESCRIPTIVE)

    def height_of(self, card: Card) -> int:
        """The card's rank, counted from 1 for the lowest."""
        return self.order.index(card[0]) + 1


# The pile groups


class Group(Enum):
    TABLEAU = auto()
    GRID = auto()
    RESERVE = auto()
    LOCKED = auto()
    STOCK = auto()
    WASTE = auto()
    CELLS = auto()
    FOUNDATIONS = auto()


class Tableau(Frozen):
    """The columns. A face-down card turns up as soon as it is uncovered."""

    columns: int
    #: The cards that each card may be built on.
    parents: Relation
    #: For each card, the cards that carry it: if it lies on one of them, it may move along with it.
    carriers: Relation
    #: The cards that may go into an empty column.
    space_fillers: CardSet
    #: A column takes no cards that would make it longer than this.
    capacity: int | None
    #: How many cards each column is dealt.
    heights: tuple[int, ...] = field(metadata=DESCRIPTIVE)
    #: How many of those lie face down. It is empty in a game without face-down cards.
    face_down: tuple[int, ...] = field(metadata=DESCRIPTIVE)
    #: The relation `parents` in words, such as "down in suit".
    building_in_words: str = field(metadata=DESCRIPTIVE)


class Grid(Frozen):
    """Places of one card each, which are never filled again. They are numbered in reading order."""

    #: For each place, those that lie on it. Its card can be picked up once they are all empty.
    covers: tuple[frozenset[int], ...]
    #: For each row, how many half cards from the left each of its places is.
    offsets: tuple[tuple[int, ...], ...] = field(metadata=DESCRIPTIVE)

    def in_rows(self, cards: Iterable[Card]) -> tuple[Pile, ...]:
        """A card for each place, as a position lists them."""
        rest = iter(cards)
        return tuple([tuple(islice(rest, len(row))) for row in self.offsets])

    def with_covering_cards(self, rows: Iterable[Pile]) -> list[tuple[Card, Pile]]:
        """For each place: its card or `NO_CARD`, and the cards that lie directly on it."""
        cards = [card for row in rows for card in row]
        return [
            (card, tuple(cards[place] for place in sorted(covers) if cards[place] != NO_CARD))
            for card, covers in zip(cards, self.covers, strict=True)
        ]


class Exposure(Enum):
    """Which cards of a pile can be picked up."""

    ALL = auto()
    TOP = auto()


class Reserve(Frozen):
    exposure: Exposure
    #: The most cards that play can leave there, if there is such a limit.
    most_cards: int | None = field(metadata=DESCRIPTIVE)


class Cells(Frozen):
    count: int


class Stock(Frozen):
    """The stock gives cards only to a `Draw` or a trigger. A `Draw` may put them on a waste."""

    dealt: int = field(metadata=DESCRIPTIVE)


class Foundation(Frozen):
    #: The cards that it takes while it is empty.
    first_cards: CardSet
    #: For each top card, the cards that it takes next. The last card has no entry.
    next_cards: Relation
    ignores_suit: bool
    #: Whether it goes down in a game where the first card played chooses between up and down.
    descends: bool

    @cached_property
    def cards_below(self) -> Mapping[Card, Pile]:
        """For each card, the top cards that it goes on, or `NO_CARD` if it comes first."""
        below: dict[Card, Pile] = dict.fromkeys(self.first_cards, (NO_CARD,))
        for top in sorted(self.next_cards):
            for card in self.next_cards[top]:
                below[card] = (*below.get(card, ()), top)
        return below


class Acceptance(Enum):
    """What the foundations take."""

    #: The next card of some foundation.
    NEXT_CARD = auto()
    #: A run of one suit from its highest card to its lowest. A position lists the highest card.
    WHOLE_SUIT = auto()
    #: Any card, as long as some column shows a higher card of its suit. It is thrown away.
    BEATEN_CARD = auto()
    #: Only what a `RemovePair` takes out of play. It is thrown away.
    PAIR = auto()


class Foundations(Frozen):
    acceptance: Acceptance
    piles: tuple[Foundation, ...]
    #: Whether moves and positions number the foundations, since a top card does not identify one.
    are_numbered: bool
    #: How many a position lists once all of them have started.
    count: int = field(metadata=DESCRIPTIVE)
    #: Whether the deal starts all of them, and a position must therefore list them all.
    are_never_empty: bool = field(metadata=DESCRIPTIVE)
    #: Whether moves and positions call the only one the waste. A position then lists all its cards.
    are_called_waste: bool = field(metadata=DESCRIPTIVE)

    @cached_property
    def cards_below(self) -> Mapping[Card, Pile]:
        """As `Foundation.cards_below`, for all of them together."""
        below: dict[Card, set[Card]] = {}
        for pile in self.piles:
            for card, tops in pile.cards_below.items():
                below.setdefault(card, set()).update(tops)
        return {card: tuple(sorted(tops)) for card, tops in below.items()}


class Piles(Frozen):
    """Some piles of one group, numbered from 0.

    Only the columns and numbered foundations are several piles. Any other group is its pile 0,
    though moves name a grid by its places.
    """

    group: Group
    numbers: frozenset[int] = frozenset({0})


# The actions


class Condition(Enum):
    STOCK_IS_EMPTY = auto()
    WASTE_IS_EMPTY = auto()
    #: One of the guard's columns is empty.
    A_COLUMN_IS_EMPTY = auto()
    NO_COLUMN_IS_EMPTY = auto()
    #: The column that a transfer goes to holds a card.
    TARGET_IS_NOT_EMPTY = auto()
    NO_FOUNDATION_MOVE = auto()
    #: No card can move. Moving a whole column to a space does not count, since it never ends.
    NO_MOVE = auto()
    FIRST_PASS_IS_OVER = auto()
    A_REDEAL_IS_LEFT = auto()


class Guard(Frozen):
    """What must hold for an action to be legal, or for a trigger to fire."""

    condition: Condition
    columns: frozenset[int] = frozenset()


class Extent(Enum):
    """How much of a pile a transfer may take. It always takes a card with all that lie on it."""

    ONE_CARD = auto()
    ANY_RUN = auto()
    WHOLE_COLUMN = auto()
    ONE_CARD_OR_WHOLE_COLUMN = auto()
    #: All the cards that can be picked up together, so that a run is never split.
    LONGEST_RUN = auto()


class Transfer(Frozen):
    """Cards that can be picked up in any of the sources go to any target that accepts them.

    No two transfers of a form join the same two piles.
    """

    sources: Piles
    targets: Piles
    extent: Extent
    guards: tuple[Guard, ...]


class RemovePair(Frozen):
    """Two partners that show in the sources leave play together. A card that has no partners
    leaves alone. A column, the stock and the waste each show their top card."""

    sources: tuple[Group, ...]
    partners: Relation
    #: Whether a card of the grid may pair with a free partner that is the only card covering it.
    overlap: bool


class Draw(Frozen):
    """Each pile of the target group gets `cards` cards from the stock, as far as that lasts."""

    target: Group
    cards: int
    guards: tuple[Guard, ...]


class Recycle(Frozen):
    """The redeal that turns the waste over to be the stock, once the stock is empty."""

    passes: int | None


class GatherOrder(Enum):
    BOTTOM_UP = auto()
    TOP_DOWN = auto()
    #: In an order that the position's seed fixes.
    SHUFFLED = auto()


class Gather(Frozen):
    """The redeal that picks up the columns from the last to the first, and then the reserve.

    It waits until the stock is empty. The cards become the stock, and are drawn at once. In a game
    without a stock, they are all dealt to the columns.
    """

    passes: int | None
    order: GatherOrder
    #: In a game without a stock, how many cards each column gets in turn. None deals them in rows.
    column_height: int | None
    #: Whether it picks up the first column first, and lays each column down in `order` too.
    closes_up: bool = False
    guards: tuple[Guard, ...] = ()


Action = Transfer | RemovePair | Draw | Recycle | Gather


# The triggers: what happens by itself after an action


class Refill(Frozen):
    """When a transfer empties a place of the group, the first source with a card refills it."""

    group: Group
    sources: tuple[Group, ...]


class SetAside(Frozen):
    """After a draw, `cards` more cards go from the stock to the reserve."""

    cards: int
    guards: tuple[Guard, ...]


class Unlock(Frozen):
    """The first few foundations each lock a card, which joins the reserve once they are full."""

    foundations: int


class FixDirection(Frozen):
    """The first card played to a foundation decides whether all of them go up or down."""


class RemoveSuits(Frozen):
    """Any whole suit that lies face up on top of a column goes to a foundation."""


Trigger = Refill | SetAside | Unlock | FixDirection | RemoveSuits


# The goal, and what a player sees


class LesserGoal(Frozen):
    """What a request counts as a win: few enough cards are left in play, and these have left it."""

    most_left: int
    #: Whether the cards of the stock and the waste are among those that are counted.
    counts_talon: bool
    #: A card is named once for each copy of it that must have left.
    cards: tuple[Card, ...]


class Goal(Frozen):
    """The game is won when no card is left in play but these, unless there is a lesser goal."""

    may_remain: Mapping[Group, CardSet]
    lesser: LesserGoal | None = None


class Visibility(Enum):
    """When the cards of a group are unknown to the player. Columns use `face_down` instead."""

    HIDDEN = auto()
    HIDDEN_BELOW_THE_TOP = auto()
    HIDDEN_WHILE_COVERED = auto()
    HIDDEN_WHILE_STOCK_LASTS = auto()
    #: Until the stock first runs out. A redeal then brings the cards back in a known order.
    HIDDEN_IN_THE_FIRST_PASS = auto()


class Form(Frozen):
    """The rules of one game. A game whose base rank, direction or suits vary has one for each."""

    pack: Pack
    tableau: Tableau
    grid: Grid | None
    reserve: Reserve | None
    cells: Cells | None
    stock: Stock | None
    foundations: Foundations
    actions: tuple[Action, ...]
    triggers: tuple[Trigger, ...]
    goal: Goal
    #: A group that is not here lies face up.
    visibility: Mapping[Group, Visibility] = field(metadata=DESCRIPTIVE)
    name: str = field(metadata=DESCRIPTIVE)
    #: The keys of a position that matter in the game.
    position_keys: tuple[str, ...] = field(metadata=DESCRIPTIVE)

    # A form is the key of several caches, and equals only itself.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @cached_property
    def transfers(self) -> tuple[Transfer, ...]:
        return tuple(action for action in self.actions if isinstance(action, Transfer))

    @cached_property
    def remove_pair(self) -> RemovePair | None:
        return next((action for action in self.actions if isinstance(action, RemovePair)), None)

    @cached_property
    def shows_top_of_stock(self) -> bool:
        return self.remove_pair is not None and Group.STOCK in self.remove_pair.sources

    @cached_property
    def removes_suits_at_once(self) -> bool:
        return RemoveSuits() in self.triggers

    @cached_property
    def direction_is_open(self) -> bool:
        return FixDirection() in self.triggers

    @cached_property
    def draw(self) -> Draw | None:
        return next((action for action in self.actions if isinstance(action, Draw)), None)

    @cached_property
    def redeal(self) -> Recycle | Gather | None:
        redeals = (action for action in self.actions if isinstance(action, Recycle | Gather))
        return next(redeals, None)

    @cached_property
    def passes(self) -> int | None:
        """One more than there are redeals, or None if they have no limit."""
        return self.redeal.passes if self.redeal else 1

    @cached_property
    def has_waste(self) -> bool:
        return self.draw is not None and self.draw.target is Group.WASTE

    @cached_property
    def deals_to_columns(self) -> bool:
        return self.draw is not None and self.draw.target is Group.TABLEAU

    @cached_property
    def space_bars_draw(self) -> bool:
        return self.draw is not None and Guard(Condition.NO_COLUMN_IS_EMPTY) in self.draw.guards

    @cached_property
    def shuffles(self) -> bool:
        return isinstance(self.redeal, Gather) and self.redeal.order is GatherOrder.SHUFFLED

    @cached_property
    def allows_returns(self) -> bool:
        """Whether a card may come back from a foundation."""
        return any(transfer.sources.group is Group.FOUNDATIONS for transfer in self.transfers)

    @cached_property
    def locked_cards(self) -> int:
        return sum(trigger.foundations for trigger in self.triggers if isinstance(trigger, Unlock))
