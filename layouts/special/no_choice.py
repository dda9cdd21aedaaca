"""Games without choices: playing one out decides it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import Literal

from winnable.layouts.cards import ACE, CARDS, RANKS, SUITS, UNKNOWN, Card, Pile
from winnable.layouts.display.places import HEIGHT_PER_WIDTH, ROW, Place, on_circle
from winnable.layouts.errors import InputError
from winnable.layouts.game import About
from winnable.layouts.moves import DRAW, FOUNDATION, REDEAL, STOCK, Move, column_name, pile_index
from winnable.layouts.position import Position
from winnable.layouts.rules.options import Preset
from winnable.layouts.special.base import StepwiseGame
from winnable.layouts.validity import check_cards, check_keys, check_remaining

NO_CHOICES = "This game has no choices: the deal alone decides it."
FULL_PACK = tuple(CARDS.values())


class NoChoiceGame(StepwiseGame):
    has_choices = False
    note = NO_CHOICES


def check_shape(game: StepwiseGame, position: Position, columns: int, *keys: str) -> None:
    """Refuses another number of columns, and any key but `tableau` and the given ones."""
    allowed = ["tableau", *keys]
    if not any(position.face_down):  # a list of zeros is harmless in any game
        allowed.append("face_down")
    check_keys(position, game.about.name, allowed)
    if len(position.tableau) != columns:
        raise InputError(f"{game.about.name} has {columns} piles, not {len(position.tableau)}.")


class Clock(NoChoiceGame):
    """The tableau holds the cards that are still face down, and `foundations` all the others.

    There is a pile for each rank: twelve at the hours, and the kings' in the centre. A card that
    is turned up joins the pile of its rank, which then has five cards and gives the next one.
    """

    pack = FULL_PACK
    PILES = len(RANKS)
    HOURS = 12
    #: The index of the kings' pile.
    CENTRE = 12
    #: In card widths: the dial's radius, and how far right of a pile its face-up cards lie.
    RADIUS, FACE_UP_OFFSET = 3.4, 0.45

    def deal(self, cards: Sequence[Card]) -> Position:
        return self._position(_dealt_round(cards, self.PILES), face_up=())

    def check(self, position: Position) -> Position:
        check_shape(self, position, self.PILES, "face_down", "foundations")
        check_cards([*position.cards_in_play(), *position.foundations], self.pack)
        *hours, centre = self._sizes(position)
        all_have_four = centre == 4 and hours == [4] * self.HOURS
        one_has_five = centre == 3 and sorted(hours) == [4] * (self.HOURS - 1) + [5]
        if not all_have_four and not one_has_five:
            raise InputError(
                "Each pile needs four cards, counting the turned cards of its rank. "
                "One pile may have five if the kings' pile has three."
            )
        return self._position(position.tableau, position.foundations)

    def legal_moves(self, position: Position) -> list[Move]:
        sizes = self._sizes(position)
        index = sizes.index(5) if 5 in sizes else self.CENTRE
        pile = position.tableau[index]
        if not pile or pile[-1] == UNKNOWN:
            return []
        return [Move(column_name(index), FOUNDATION, pile[-1])]

    def after(self, position: Position, move: Move) -> Position:
        piles, index = list(position.tableau), pile_index(move.from_)
        card = piles[index][-1]
        piles[index] = piles[index][:-1]
        return self._position(piles, (*position.foundations, card))

    def is_won(self, position: Position) -> bool:
        return not any(position.tableau)

    def places(self) -> list[Place]:
        places = []
        for index, (x, y) in enumerate(self._coordinates()):
            name, pile = f"pile {index + 1}", column_name(index)
            places += [
                Place(
                    pile=FOUNDATION,
                    name="its home",
                    path=("foundations",),
                    rank=RANKS[index],
                    takes_cards=True,
                    starts_with=RANKS[index],
                    x=x + self.FACE_UP_OFFSET,
                    y=y,
                ),
                Place(pile=pile, name=name, path=("tableau", index), x=x, y=y, dealt=4, hidden=4),
            ]
        return places

    def _coordinates(self) -> list[tuple[float, float]]:
        centre = (self.RADIUS, self.RADIUS / HEIGHT_PER_WIDTH)
        return [*on_circle(self.HOURS, centre, self.RADIUS), centre]

    @staticmethod
    def _sizes(position: Position) -> list[int]:
        """How many cards each pile has, counting the face-up cards of its rank."""
        sizes = list(map(len, position.tableau))
        for card in position.foundations:
            sizes[card.rank - 1] += 1
        return sizes

    @staticmethod
    def _position(piles: Sequence[Pile], face_up: Pile) -> Position:
        face_down = tuple(map(len, piles))
        return Position(tuple(piles), face_down, foundations=face_up, listed=("foundations",))


class ClockInRows(Clock):
    """The same game, laid out in two rows with the kings' pile below their middle."""

    PILES_PER_ROW = 6
    #: From one pile to the next, in card widths.
    SPACING = 1.6

    def _coordinates(self) -> list[tuple[float, float]]:
        coordinates = []
        for index in range(self.HOURS):
            row, column = divmod(index, self.PILES_PER_ROW)
            coordinates.append((self.SPACING * column, ROW * row))
        middle = self.SPACING * (self.PILES_PER_ROW - 1) / 2
        return [*coordinates, (middle, 2 * ROW)]


class FourAces(NoChoiceGame):
    """A draw deals the whole pack, and a redeal gathers what is kept. `pass` is the round.

    The first round uses as many piles as there are rounds, and each later one a pile fewer.
    """

    pack = tuple(card for card in FULL_PACK if card.rank == ACE or card.rank >= 6)
    ROUNDS = 4
    passes = ROUNDS + 1

    def deal(self, cards: Sequence[Card]) -> Position:
        return Position(((),) * self.ROUNDS, stock=tuple(cards), listed=("stock", "pass"))

    def check(self, position: Position) -> Position:
        check_shape(self, position, self.ROUNDS, "stock", "pass")
        aces = [card for card in self.pack if card.rank == ACE]
        needed = list(self.pack) if position.pass_ == 1 else aces
        check_remaining(position, self.pack, needed)
        if position.pass_ > self.ROUNDS + 1 or (position.stock and any(position.tableau)):
            raise InputError(
                "The cards must be all in the stock or all in the piles, "
                f"and 'pass' must be at most {self.ROUNDS + 1}."
            )
        return replace(position, face_down=(), listed=("stock", "pass"))

    def legal_moves(self, position: Position) -> list[Move]:
        if position.pass_ > self.ROUNDS:
            return []
        return [DRAW] if position.stock else [REDEAL]

    def after(self, position: Position, move: Move) -> Position:
        if move == DRAW:
            unused = position.pass_ - 1
            piles = _dealt_round(position.stock, self.ROUNDS - unused) + [()] * unused
            return replace(position, tableau=tuple(piles), stock=())
        kept: list[Card] = []
        for pile in position.tableau:
            from_first_ace = list(dropwhile(lambda card: card.rank != ACE, pile))
            kept += reversed(from_first_ace)
        return replace(self.deal(kept), pass_=position.pass_ + 1)

    def is_won(self, position: Position) -> bool:
        only_aces_are_left = len(position.stock) == len(SUITS)
        return position.pass_ > self.ROUNDS and only_aces_are_left

    def places(self) -> list[Place]:
        names = [f"pile {index + 1}" for index in range(self.ROUNDS)]
        return stock_and_piles(self, names, "down")


def _dealt_round(cards: Sequence[Card], count: int) -> list[Pile]:
    """The piles that result from dealing one card at a time round `count` piles."""
    return [tuple(cards[first::count]) for first in range(count)]


def stock_and_piles(
    game: StepwiseGame, names: list[str], spread: Literal["none", "down"]
) -> list[Place]:
    """One row: the stock, a gap of half a card, and the piles."""
    size = len(game.pack)
    stock = Place(pile=STOCK, name="the stock", path=(STOCK,), dealt=size, hidden=size)
    piles = [
        Place(
            pile=column_name(index),
            name=name,
            path=("tableau", index),
            x=1.5 + index,
            spread=spread,
        )
        for index, name in enumerate(names)
    ]
    return [stock, *piles]


CLOCK_PLAY = """
Pile 1 is the home of the aces, pile 2 of the twos, and so on to the kings. The top card of pile
13 is turned and put under its home pile, whose top card is turned next. Play stops at the fourth
king, and the game is won if no card is then face down. In a position, the foundations list
all turned cards.
"""
CLOCK_PRESETS = {"pysolfc": Preset(text="PySolFC's Clock.", rules={})}
WATCH = Clock(
    About(
        id="watch",
        name="Watch",
        text="Thirteen face-down piles of four stand at the hours of a dial and in its centre.\n"
        + CLOCK_PLAY,
        source="""\
A Russian encyclopedia of card games gives the piles and the dial. The play is from the Russian page
"Часы" at karty.unex.one, and the order of the deal from PySolFC's Clock. English books use the name
Watch for a game in which the fourth king may be swapped once: that is not this game.
Nor is PySolFC's Watch, which is its Relaxed Clock.
""",
        options={},
        presets=CLOCK_PRESETS,
    )
)
APARTMENTS = ClockInRows(
    About(
        id="from-apartment-to-apartment",
        name="From Apartment to Apartment",
        aliases=("travellers",),
        text="Thirteen face-down piles of four lie in two rows of six, with one below.\n"
        + CLOCK_PLAY,
        source="""\
A Russian encyclopedia of card games gives the thirteen places and breaks off. The play is that of
PySolFC's Clock, also called Travellers, which is probably the same game. Each deal has the same
result as in Watch.
""",
        options={},
        presets=CLOCK_PRESETS,
    )
)
FOUR_ACES = FourAces(
    About(
        id="four-aces",
        name="Four Aces",
        text="""\
The 36 cards from six to ace are dealt round four piles (a draw). Each pile is turned over, and
its cards are thrown out until an ace shows. What is kept is gathered without shuffling (a
redeal). The same is done with three piles, two and one. The game is won if only the aces are
left.
""",
        source="""\
The whole game is in a Russian encyclopedia of card games, and we know of no other source. It does
not say how the piles are dealt. We deal one card at a time, and the win rate depends on that.
""",
        options={},
    )
)
