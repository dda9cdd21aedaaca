"""Royal and Paganini: cards move into the gaps of a grid, until each row is a suit in order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, islice, pairwise

from winnable.layouts.cards import ACE, CARDS, NO_CARD, RANKS, Card, Pile, card_of
from winnable.layouts.deals.shuffles import reshuffled, seed_of
from winnable.layouts.display.places import Place, grid_places
from winnable.layouts.errors import InputError
from winnable.layouts.game import SHUFFLE_NOTE, About
from winnable.layouts.moves import REDEAL, Move, pile_index, place_name
from winnable.layouts.position import Position
from winnable.layouts.rules.options import Option, OptionValue, Preset
from winnable.layouts.special.base import StepwiseGame
from winnable.layouts.validity import check_cards, check_keys

ROWS = 4
GAPS = 4
RANKS_BY_SIZE: dict[OptionValue, str] = {36: "A6789TJQK", 52: RANKS}
ACE_ORDER = "CSHD"


class Gaps(StepwiseGame):
    """The aces are dealt with the rest, and then move to the first column."""

    passes: int

    def __init__(self, about: About, rules: Mapping[str, OptionValue]) -> None:
        super().__init__(about, rules)
        ranks = RANKS_BY_SIZE[rules.get("size", 52)]
        self.pack = tuple(card for card in CARDS.values() if card[0] in ranks)
        #: A row has room for a whole suit and a gap.
        self.width = len(ranks) + 1
        self.passes = int(rules["redeals"] or 0) + 1
        self.note = SHUFFLE_NOTE if self.passes > 1 else None
        #: For each card but a king, the next higher one of its suit.
        self._successor = {
            CARDS[rank + suit]: CARDS[next_rank + suit]
            for rank, next_rank in pairwise(ranks)
            for suit in ACE_ORDER
        }

    def deal(self, cards: Sequence[Card]) -> Position:
        aces = [card for card in cards if card.rank == ACE]
        rest = (NO_CARD if card.rank == ACE else card for card in cards)
        rows = [(ace, *islice(rest, self.width - 1)) for ace in aces]
        return Position(grid=tuple(rows), seed=seed_of(cards), listed=("pass",))

    def check(self, position: Position) -> Position:
        check_keys(position, self.about.name, ("grid", "pass", "seed"))
        if [len(row) for row in position.grid] != [self.width] * ROWS:
            raise InputError(
                f"{self.about.name} needs a 'grid' of {ROWS} rows of {self.width} places, "
                f"with {NO_CARD} for a gap."
            )
        check_cards(list(position.cards_in_play()), self.pack)
        if any(row[0].rank != ACE for row in position.grid):
            raise InputError("Each row starts with an ace.")
        if position.pass_ > self.passes:
            raise InputError(
                f"The position is in pass {position.pass_}, but {self.passes} is the last."
            )
        return replace(position, listed=("pass",))

    def legal_moves(self, position: Position) -> list[Move]:
        """The gaps in reading order, then the redeal. Daily deals depend on this order."""
        cards = list(chain(*position.grid))
        moves = []
        gap = 0
        for _ in range(GAPS):
            gap = cards.index(NO_CARD, gap + 1)
            card = self._successor.get(cards[gap - 1])
            if card in cards:
                moves.append(Move(f"g{cards.index(card) + 1}", f"g{gap + 1}", card))
        is_redeal_due = not moves or self.rules["redeal_when"] == "any"
        if is_redeal_due and position.pass_ < self.passes and not self.is_won(position):
            moves.append(REDEAL)
        return moves

    def refusal(self, position: Position, move: Move) -> str:
        if move == REDEAL and position.pass_ == self.passes:
            return f"pass {self.passes} is the last"
        if move == REDEAL and not self.is_won(position):
            first = self.legal_moves(position)[0]
            return f"a redeal waits until no card can move, and {first.card} still can"
        places = dict(zip(map(place_name, count()), chain(*position.grid), strict=False))
        if move.card and places.get(move.from_) == move.card and move.to in places:
            if places[move.to] != NO_CARD:
                return "a card goes only into a gap"
            left = places[place_name(pile_index(move.to) - 1)]
            if left in self._successor:
                return f"the gap behind {left} takes only {self._successor[left]}"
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
            grid=tuple(rows), pass_=position.pass_, seed=position.seed, listed=("pass",)
        )

    def is_won(self, position: Position) -> bool:
        return all(len(self.run_from_ace(row)) == self.width - 1 for row in position.grid)

    def heuristic(self, position: Position) -> int:
        return -sum(len(self.run_from_ace(row)) for row in position.grid)

    def will_shuffle(self, position: Position) -> bool:
        return position.pass_ < self.passes

    def places(self) -> list[Place]:
        names = [f"place {index + 1}" for index in range(ROWS * self.width)]
        return grid_places(names, self.width)

    def run_from_ace(self, row: Pile) -> Pile:
        """The row's ace, and the cards that follow it in suit and in order."""
        length = 1
        while row[length] is self._successor.get(row[length - 1]):
            length += 1
        return row[:length]

    def _redealt(self, position: Position) -> Position:
        runs = [self.run_from_ace(row) for row in position.grid]
        pass_ = position.pass_ + 1
        kept = set(chain(*runs))
        rest = (card for card in reshuffled(self.pack, position.seed, pass_) if card not in kept)
        rows = [(*run, NO_CARD, *islice(rest, self.width - 1 - len(run))) for run in runs]
        return replace(position, grid=tuple(rows), pass_=pass_)


class GapsBesideAces(Gaps):
    """The aces are laid out first, each with a gap on its right."""

    def deal(self, cards: Sequence[Card]) -> Position:
        rest = (card for card in cards if card.rank > ACE)
        rows = [(card_of(ACE, suit), NO_CARD, *islice(rest, self.width - 2)) for suit in ACE_ORDER]
        return Position(grid=tuple(rows), seed=seed_of(cards), listed=("pass",))


OPTIONS = {
    "redeals": Option(text="How many redeals there are.", range=(0, 9)),
    "redeal_when": Option(
        text="Whether a redeal must wait until no move is left.", choices=("stuck", "any")
    ),
}
PLAY = """
A gap takes the next higher card in the suit of its left neighbour, from wherever it lies. A gap
behind a king or another gap takes nothing. When no move is left, a redeal keeps each row's run
from its ace, shuffles the other cards, and deals them behind a gap after each run. The game is
won when every row is a suit in order. Places are numbered in reading order, from g1.
"""
ROYAL = GapsBesideAces(
    About(
        id="royal",
        name="Royal",
        aliases=("red-moon",),
        text="Four rows each hold an ace, a gap and twelve cards. There are two redeals.\n" + PLAY,
        source="""\
A Russian encyclopedia of card games gives the aces, in any order, with a space beside each. The
move and the redeals are from PySolFC's Red Moon, a likely match. PySolFC's program allows a
redeal at any time (`redeal_when=any`), and shuffles otherwise at a redeal.
""",
        options=OPTIONS,
        presets={"pysolfc": Preset(text="PySolFC's Red Moon.", rules={"redeal_when": "any"})},
    ),
    {"redeals": 2, "redeal_when": "stuck"},
)
PAGANINI = Gaps(
    About(
        id="paganini",
        name="Paganini",
        text="""\
36 cards, in which the six follows the ace, are dealt in four rows of nine. The aces then move to
the start of the rows, in the order dealt, and leave four gaps. There is one redeal.
"""
        + PLAY,
        source="""\
The public game, as PySolFC has it. A Russian encyclopedia of card games names a Paganini, but
none of its rules survive, so this need not be that game. With `size=52` and `redeals=2` it is
Blue Moon. PySolFC's program allows a redeal at any time (`redeal_when=any`), and shuffles
otherwise at a redeal. Below number 32,000 it also shuffles the 36 cards from another order than a
bare number does.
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
