"""Gaps, Royal and Paganini: cards move into the gaps of a grid, until each row is a suit."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, islice, pairwise

from winnable.layouts.cards import ACE, CARDS, NO_CARD, RANKS, SUITS, Card, Pile, card_of
from winnable.layouts.deals.shuffles import reshuffled, seed_of
from winnable.layouts.display.places import Place, grid_places
from winnable.layouts.errors import InputError
from winnable.layouts.game import SHUFFLE_NOTE, About
from winnable.layouts.moves import REDEAL, Move, pile_index, place_name
from winnable.layouts.position import Position
from winnable.layouts.rules.options import Option, OptionValue, Preset
from winnable.layouts.special.base import StepwiseGame
from winnable.layouts.validity import cards_are, check_cards, check_keys, check_pass

ROWS = 4
RANKS_BY_SIZE: dict[OptionValue, str] = {36: "A6789TJQK", 52: RANKS}
ACE_ORDER = "CSHD"
#: The suit of each row, from the top, where the rules fix them.
FIXED_SUITS = "CHSD"
TWO = 2


def _with_gaps_for_aces(cards: Sequence[Card]) -> Iterator[Card]:
    return (NO_CARD if card.rank == ACE else card for card in cards)


class Gaps(StepwiseGame):
    """The aces are dealt with the rest, and then leave play."""

    passes: int
    #: How many columns on the left hold aces, which never move.
    ace_columns = 0

    def __init__(self, about: About, rules: Mapping[str, OptionValue]) -> None:
        super().__init__(about, rules)
        ranks = RANKS_BY_SIZE[rules.get("size", 52)]
        self.pack = tuple(card for card in CARDS.values() if card[0] in ranks)
        #: A row has room for a whole suit and a gap.
        self.width = len(ranks) + self.ace_columns
        self.passes = int(rules["redeals"] or 0) + 1
        self.note = SHUFFLE_NOTE if self.passes > 1 else None
        self._cards_in_play = tuple(
            card for card in self.pack if self.ace_columns or card.rank != ACE
        )
        #: For each card but a king, the next higher one of its suit.
        self._successor = {
            CARDS[rank + suit]: CARDS[next_rank + suit]
            for rank, next_rank in pairwise(ranks)
            for suit in ACE_ORDER
        }
        has_fixed_suits = rules.get("suits") == "fixed"
        #: For each row, the cards with which its run may start.
        self._first_cards = [
            [card_of(ACE if self.ace_columns else TWO, suit) for suit in suits]
            for suits in (FIXED_SUITS if has_fixed_suits else [SUITS] * ROWS)
        ]

    def deal(self, cards: Sequence[Card]) -> Position:
        rest = _with_gaps_for_aces(cards)
        rows = [tuple(islice(rest, self.width)) for _ in range(ROWS)]
        seed = seed_of(cards) if self.passes > 1 else 0
        return Position(grid=tuple(rows), seed=seed, listed=self._listed)

    def check(self, position: Position) -> Position:
        check_keys(position, self.about.name, ("grid", "pass", "seed"))
        if [len(row) for row in position.grid] != [self.width] * ROWS:
            raise InputError(
                f"{self.about.name} needs a 'grid' of {ROWS} rows of {self.width} places, "
                f"with {NO_CARD} for a gap."
            )
        position = self._with_aces_checked(position)
        check_pass(position, self.passes)
        return replace(position, listed=self._listed)

    def legal_moves(self, position: Position) -> list[Move]:
        """The gaps in reading order, then the redeal. Daily deals depend on this order."""
        cards = list(chain(*position.grid))
        moves = []
        gap = -1
        for _ in range(ROWS):
            gap = cards.index(NO_CARD, gap + 1)
            for card in self._cards_for(gap, cards):
                if card in cards:
                    moves.append(Move(f"g{cards.index(card) + 1}", f"g{gap + 1}", card))
        is_redeal_due = not moves or self.rules["redeal_when"] == "any"
        if is_redeal_due and position.pass_ < self.passes and not self.is_won(position):
            moves.append(REDEAL)
        return moves

    def refusal(self, position: Position, move: Move) -> str:
        if move == REDEAL and position.pass_ == self.passes:
            return f"pass {self.passes} is the last" if self.passes > 1 else "there is no redeal"
        if move == REDEAL and not self.is_won(position):
            first = self.legal_moves(position)[0]
            return f"a redeal waits until no card can move, and {first.card} still can"
        cards = list(chain(*position.grid))
        places = dict(zip(map(place_name, count()), cards, strict=False))
        if move.card and places.get(move.from_) == move.card and move.to in places:
            if places[move.to] != NO_CARD:
                return "a card goes only into a gap"
            gap = pile_index(move.to)
            fitting = self._cards_for(gap, cards)
            if gap % self.width == 0:
                two = "a two" if len(fitting) > 1 else fitting[0]
                return f"the gap at the start of row {gap // self.width + 1} takes only {two}"
            if fitting:
                return f"the gap behind {cards[gap - 1]} takes only {fitting[0]}"
            return "a gap behind a king or another gap takes nothing"
        return super().refusal(position, move)

    def after(self, position: Position, move: Move) -> Position:
        if move == REDEAL:
            return self._redealt(position)
        rows = list(position.grid)
        for pile, card in ((move.from_, NO_CARD), (move.to, move.card or NO_CARD)):
            row, place = divmod(pile_index(pile), self.width)
            rows[row] = (*rows[row][:place], card, *rows[row][place + 1 :])
        return Position(
            grid=tuple(rows), pass_=position.pass_, seed=position.seed, listed=self._listed
        )

    def is_won(self, position: Position) -> bool:
        return all(len(run) == self.width - 1 for run in self.runs(position))

    def heuristic(self, position: Position) -> int:
        return -sum(map(len, self.runs(position)))

    def will_shuffle(self, position: Position) -> bool:
        return position.pass_ < self.passes

    def places(self) -> list[Place]:
        names = [f"place {index + 1}" for index in range(ROWS * self.width)]
        return grid_places(names, self.width)

    def runs(self, position: Position) -> list[Pile]:
        """For each row, the cards that lie in suit and in order from its start on."""
        runs: list[Pile] = []
        for row, first_cards in zip(position.grid, self._first_cards, strict=True):
            length = 1 if row[0] in first_cards else 0
            while length and row[length] is self._successor.get(row[length - 1]):
                length += 1
            runs.append(row[:length])
        return runs

    def suits_of_rows(self, position: Position) -> str:
        """The suit that each row must end with. It is empty if any suit may take any row."""
        return FIXED_SUITS if self.rules["suits"] == "fixed" else ""

    def may_be_undone(self, position: Position, move: Move) -> bool:
        """Whether a later line may undo the move. kernel/search/gaps/grid.hpp has the argument."""
        if move == REDEAL or all(row[0] != NO_CARD for row in position.grid):
            return False
        return pile_index(move.from_) % self.width == pile_index(move.to) % self.width

    @property
    def _listed(self) -> tuple[str, ...]:
        return ("pass",) if self.ace_columns or self.passes > 1 else ()

    def _with_aces_checked(self, position: Position) -> Position:
        """A deal may be given with its aces, which are then taken out."""
        if all(NO_CARD not in row for row in position.grid):
            check_cards(list(position.cards_in_play()), self.pack)
            position = replace(position, grid=self.deal(list(position.cards_in_play())).grid)
        if aces := [card for card in position.cards_in_play() if card.rank == ACE]:
            raise InputError(
                f"The aces leave play, but {cards_are(aces)} there: write {NO_CARD} for a gap."
            )
        check_cards(list(position.cards_in_play()), self._cards_in_play)
        return position

    def _cards_for(self, gap: int, cards: Sequence[Card]) -> list[Card]:
        """What the gap takes. `cards` has what lies in each place, in reading order."""
        if gap % self.width == 0:
            return self._first_cards[gap // self.width]
        successor = self._successor.get(cards[gap - 1])
        return [successor] if successor else []

    def _redealt(self, position: Position) -> Position:
        runs = self.runs(position)
        pass_ = position.pass_ + 1
        loose = set(self._cards_in_play).difference(*runs)
        rest = (card for card in reshuffled(self.pack, position.seed, pass_) if card in loose)
        rows = [(*run, NO_CARD, *islice(rest, self.width - 1 - len(run))) for run in runs]
        return replace(position, grid=tuple(rows), pass_=pass_)


class GapsBehindAces(Gaps):
    """The aces are dealt with the rest, and then move to a column of their own."""

    ace_columns = 1

    def deal(self, cards: Sequence[Card]) -> Position:
        aces = [card for card in cards if card.rank == ACE]
        rest = _with_gaps_for_aces(cards)
        rows = [(ace, *islice(rest, self.width - 1)) for ace in aces]
        return Position(grid=tuple(rows), seed=seed_of(cards), listed=("pass",))

    def suits_of_rows(self, position: Position) -> str:
        return "".join(row[0].suit for row in position.grid)

    def _with_aces_checked(self, position: Position) -> Position:
        check_cards(list(position.cards_in_play()), self.pack)
        if any(row[0].rank != ACE for row in position.grid):
            raise InputError("Each row starts with an ace.")
        return position


class GapsBesideAces(GapsBehindAces):
    """The aces are laid out first, each with a gap on its right."""

    def deal(self, cards: Sequence[Card]) -> Position:
        rest = (card for card in cards if card.rank > ACE)
        rows = [(card_of(ACE, suit), NO_CARD, *islice(rest, self.width - 2)) for suit in ACE_ORDER]
        return Position(grid=tuple(rows), seed=seed_of(cards), listed=("pass",))


OPTIONS = {
    "redeals": Option(text="How many redeals there are.", range=(0, 9)),
    "redeal_when": Option(
        text="With 'stuck', a redeal must wait until no move is left. With 'any', it is always "
        "allowed.",
        choices=("stuck", "any"),
    ),
}
PLAY = """
A gap takes the next higher card in the suit of its left neighbour, from wherever it lies. A gap
behind a king or another gap takes nothing. When no move is left, a redeal keeps each row's run
from its ace, shuffles the other cards, and deals them behind a gap after each run. The game is
won when every row is a suit in order. Places are numbered in reading order, from g1.
"""
GAPS = Gaps(
    About(
        id="gaps",
        name="Gaps",
        text="""\
The pack is dealt in four rows of 13. The aces then leave play, which makes four gaps.

A gap takes the next higher card in the suit of its left neighbour, from wherever it lies. A gap
behind a king or another gap takes nothing. A gap at the start of a row takes any two, even one from
the start of another row. The game is won when every row is a suit in order, from two to king.
Places are numbered in reading order, from g1.

There is no redeal unless the options allow one. A redeal keeps each row's run from its two,
shuffles the other cards, and deals them behind a gap after each run.
""",
        source="""\
The rules are the usual ones without a redeal, as Blake and Gent studied them. `suits=fixed` gives
their basic variant. The game is also called Montana, and then usually has two redeals, as in the
preset `pysolfc`. PySolFC uses different shuffles for the redeals.
""",
        options=OPTIONS
        | {
            "suits": Option(
                text="With 'any', each row may end with any suit. With 'fixed', the rows are for "
                "clubs, hearts, spades and diamonds, from the top.",
                choices=("any", "fixed"),
            )
        },
        presets={
            "pysolfc": Preset(text="PySolFC's Montana.", rules={"redeals": 2, "redeal_when": "any"})
        },
    ),
    {"redeals": 0, "redeal_when": "stuck", "suits": "any"},
)
ROYAL = GapsBesideAces(
    About(
        id="royal",
        name="Royal",
        aliases=("red-moon",),
        text="Four rows each hold an ace, a gap and twelve cards. There are two redeals.\n" + PLAY,
        source="""\
A Russian encyclopedia of card games gives the aces, in any order, with a space beside each. The
move and the redeals are from PySolFC's Red Moon, which is probably the same game. PySolFC allows a
redeal at any time (`redeal_when=any`), and uses different shuffles for the redeals.
""",
        options=OPTIONS,
        presets={"pysolfc": Preset(text="PySolFC's Red Moon.", rules={"redeal_when": "any"})},
    ),
    {"redeals": 2, "redeal_when": "stuck"},
)
PAGANINI = GapsBehindAces(
    About(
        id="paganini",
        name="Paganini",
        text="""\
36 cards, in which the six follows the ace, are dealt in four rows of nine. The aces then move to
the start of the rows, in the order dealt, and leave four gaps. There is one redeal.
"""
        + PLAY,
        source="""\
The rules are the usual ones, as in PySolFC. A Russian encyclopedia of card games names a game
Paganini, but none of its rules survive, so it may be a different game. `size=52` with `redeals=2`
gives Blue Moon. PySolFC allows a redeal at any time (`redeal_when=any`), and uses different
shuffles for the redeals. Its deals below 32,000 also differ from those of a bare deal number,
because it sorts the 36 cards in another order before it shuffles.
""",
        options=OPTIONS | {"size": Option(text="How many cards there are.", choices=(36, 52))},
        presets={
            "pysolfc": Preset(text="PySolFC's Paganini.", rules={"redeal_when": "any"}),
            "pysolfc-blue-moon": Preset(
                text="PySolFC's Blue Moon.", rules={"redeal_when": "any", "size": 52, "redeals": 2}
            ),
        },
    ),
    {"redeals": 1, "redeal_when": "stuck", "size": 36},
)
