"""The piles of a building game while it is played: which cards each gives up, and which it takes.

They are changed in place, so that a long line replays quickly. Which piles a move may join, and
when, is for the referee to say.
"""

from collections.abc import Iterable, Iterator

from winnable.layouts.cards import NO_CARD, Card
from winnable.layouts.rules.form import Exposure, Form, Foundation, Tableau


class Pile:
    """A pile that takes no cards and gives up none. Each subclass overrides what it allows."""

    __slots__ = ("cards",)

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards = list(cards)

    def exposed(self) -> list[Card]:
        """The cards that can be picked up one at a time."""
        return []

    def movable(self) -> Iterator[list[Card]]:
        """Each card that can be picked up, followed by the cards that move with it."""
        return ([card] for card in dict.fromkeys(self.exposed()))

    def picked_up(self, card: Card, copy: int = 1) -> list[Card]:
        """The card and those that move with it, or an empty list if it cannot be picked up.

        `copy` is as `Move.copy`.
        """
        return [card] if copy == 1 and card in self.exposed() else []

    def remove(self, cards: list[Card]) -> None:
        self.cards.remove(cards[0])

    def takes(self, cards: list[Card]) -> bool:
        return False

    def add(self, cards: list[Card]) -> None:
        self.cards += cards

    def is_vacant(self) -> bool:
        """Whether the last removal has left a place that a refill would fill."""
        return not self.cards

    def refill(self, card: Card) -> None:
        self.cards.append(card)


class Column(Pile):
    __slots__ = ("_rules", "face_down")

    def __init__(self, cards: Iterable[Card], face_down: int, rules: Tableau) -> None:
        self.cards = list(cards)
        self.face_down = face_down
        self._rules = rules

    def movable(self) -> Iterator[list[Card]]:
        cards, carriers = self.cards, self._rules.carriers
        for depth in range(len(cards) - 1, self.face_down - 1, -1):
            run = cards[depth:]
            if len(run) > 1 and run[0] not in carriers.get(run[1], ()):
                return
            yield run

    def picked_up(self, card: Card, copy: int = 1) -> list[Card]:
        cards, carriers = self.cards, self._rules.carriers
        depth = len(cards) - 1
        while depth >= self.face_down:
            if cards[depth] == card:
                copy -= 1
                if copy == 0:
                    return cards[depth:]
            if cards[depth - 1] not in carriers.get(cards[depth], ()):
                break
            depth -= 1
        return []

    def remove(self, cards: list[Card]) -> None:
        del self.cards[-len(cards) :]
        if self.face_down and self.face_down == len(self.cards):
            self.face_down -= 1

    def takes(self, cards: list[Card]) -> bool:
        rules = self._rules
        if rules.capacity and len(self.cards) + len(cards) > rules.capacity:
            return False
        if self.cards:
            return self.cards[-1] in rules.parents[cards[0]]
        return cards[0] in rules.space_fillers


class SquaredPile(Pile):
    """The waste, or a reserve of which only the top card is in play."""

    __slots__ = ()

    def exposed(self) -> list[Card]:
        return self.cards[-1:]

    def remove(self, cards: list[Card]) -> None:
        self.cards.pop()


class OpenReserve(Pile):
    __slots__ = ("_vacant_place",)

    def exposed(self) -> list[Card]:
        return self.cards

    def remove(self, cards: list[Card]) -> None:
        self._vacant_place = self.cards.index(cards[0])
        del self.cards[self._vacant_place]

    def is_vacant(self) -> bool:
        return True

    def refill(self, card: Card) -> None:
        self.cards.insert(self._vacant_place, card)


RESERVES = {Exposure.ALL: OpenReserve, Exposure.TOP: SquaredPile}


class GridPlace(Pile):
    """One place of a grid. `cards` has its card, until that is gone."""

    __slots__ = ("covers",)

    def __init__(self, card: Card) -> None:
        self.cards = [] if card is NO_CARD else [card]
        self.covers: list[GridPlace] = []

    def covering_cards(self) -> list[Card]:
        return [card for place in self.covers for card in place.cards]

    def exposed(self) -> list[Card]:
        return [] if self.covering_cards() else self.cards


class FreeCells(Pile):
    __slots__ = ("_count",)

    def __init__(self, cards: Iterable[Card], count: int) -> None:
        self.cards = list(cards)
        self._count = count

    def exposed(self) -> list[Card]:
        return self.cards

    def takes(self, cards: list[Card]) -> bool:
        return len(self.cards) < self._count


class FoundationTops(Pile):
    """Foundations without numbers. `cards` has the top card of each one that has started."""

    __slots__ = ("_below",)

    def __init__(self, tops: Iterable[Card], form: Form) -> None:
        self.cards = list(tops)
        self._below = form.foundations.cards_below

    def exposed(self) -> list[Card]:
        return self.cards

    def remove(self, cards: list[Card]) -> None:
        place, below = self.cards.index(cards[0]), self._below[cards[0]][0]
        if below is NO_CARD:
            del self.cards[place]
        else:
            self.cards[place] = below

    def takes(self, cards: list[Card]) -> bool:
        return self._top_for(cards[0]) is not None

    def add(self, cards: list[Card]) -> None:
        top = self._top_for(cards[0])
        if top is None or top is NO_CARD:
            self.cards.append(cards[0])
        else:
            self.cards[self.cards.index(top)] = cards[0]

    def cover(self, card: Card) -> None:
        """Puts a drawn card on the only foundation, whether it fits or not."""
        self.cards = [card]

    def _top_for(self, card: Card) -> Card | None:
        """The top card that the card goes on, `NO_CARD` if it starts a foundation, or else None."""
        for top in self._below.get(card, ()):
            if top is NO_CARD or top in self.cards:
                return top
        return None


class WasteFoundation(FoundationTops):
    """The only foundation, where it is called the waste. `cards` has all of its cards."""

    __slots__ = ()

    def takes(self, cards: list[Card]) -> bool:
        return self.cards[-1] in self._below.get(cards[0], ())

    def add(self, cards: list[Card]) -> None:
        self.cards += cards

    def cover(self, card: Card) -> None:
        self.cards.append(card)


class NumberedFoundation(Pile):
    """One foundation. All of them share `cards`, which has each one's top card or `NO_CARD`."""

    __slots__ = ("_rules", "number")

    def __init__(self, tops: list[Card], number: int, rules: Foundation) -> None:
        self.cards = tops
        self.number = number
        self._rules = rules

    def exposed(self) -> list[Card]:
        top = self.cards[self.number]
        return [] if top is NO_CARD else [top]

    def remove(self, cards: list[Card]) -> None:
        self.cards[self.number] = self._rules.cards_below[cards[0]][0]

    def takes(self, cards: list[Card]) -> bool:
        return self.cards[self.number] in self._rules.cards_below.get(cards[0], ())

    def add(self, cards: list[Card]) -> None:
        self.cards[self.number] = cards[0]

    def is_full(self) -> bool:
        return self.cards[self.number] not in self._rules.next_cards


class WholeSuits(Pile):
    """Foundations that take a whole suit at once. `cards` has the highest card of each."""

    __slots__ = ("_ranks",)

    def __init__(self, tops: Iterable[Card], form: Form) -> None:
        self.cards = list(tops)
        self._ranks = form.pack.order

    def takes(self, cards: list[Card]) -> bool:
        if len(cards) != len(self._ranks):
            return False
        return cards == [rank + cards[0].suit for rank in reversed(self._ranks)]

    def add(self, cards: list[Card]) -> None:
        self.cards.append(cards[0])

    def take_from(self, column: Column) -> None:
        """Takes whole suits off the top of the column, for as long as one lies there face up."""
        size = len(self._ranks)
        while len(column.cards) - column.face_down >= size:
            cards = column.cards[-size:]
            if cards[-1][0] != self._ranks[0] or not self.takes(cards):
                return
            column.remove(cards)
            self.add(cards)


class Discards(Pile):
    """Takes a card if some column shows a higher one of its suit, and keeps no record of it."""

    __slots__ = ("_columns", "_ranks")

    def __init__(self, columns: list[Column], form: Form) -> None:
        self.cards = []
        self._columns = columns
        self._ranks = form.pack.order

    def takes(self, cards: list[Card]) -> bool:
        card = cards[0]
        _, _, higher_ranks = self._ranks.partition(card[0])
        tops = [column.cards[-1] for column in self._columns if column.cards]
        return any(top.suit == card.suit and top[0] in higher_ranks for top in tops)

    def add(self, cards: list[Card]) -> None:
        pass
