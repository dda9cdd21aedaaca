"""`melds`: how does a hand of Gin rummy meld best, and what does a knock score?"""

from typing import Annotated, Any

from winnable.layouts.cards import UNKNOWN, Card, Pile
from winnable.layouts.errors import InputError
from winnable.layouts.multiplayer.gin import (
    HAND_SIZE,
    MOST_TO_KNOCK,
    Gin,
    Laydown,
    Showdown,
    best_laydowns,
)
from winnable.layouts.multiplayer.text.hands import read_hands
from winnable.layouts.structs.fields import Codec, Within, field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.layouts.text.board_options import LONGEST_BOARD
from winnable.layouts.text.english import counted
from winnable.layouts.text.parse_cards import read_card
from winnable.solvers.budget import Watcher
from winnable.solvers.multiplayer.rummy import best_showdown, knockers_score, prospects
from winnable.solvers.verbs.base.fields import DealField
from winnable.solvers.verbs.base.results import PositionResult
from winnable.solvers.verbs.base.table import CardField, TableRequest, cards_in, wrong_verb
from winnable.solvers.verbs.base.verb import Verb

START_KEYS = ("hand", "board", "deal")

CardList = Annotated[
    list[Card], Codec(lambda cards: list(map(read_card, cards)), list[str], list, list[str])
]


class MeldsRequest(TableRequest):
    hand: Annotated[Pile, cards_in("hand")] | None = field(
        None, description="The hand: 10 cards, or 11 of which one must be discarded."
    )
    opponent: Annotated[Pile, cards_in("opponent")] | None = field(
        None, description="The defender's 10 cards, if the hand knocks."
    )
    seen: Annotated[Pile, cards_in("seen")] = field(
        (), description="Cards that cannot be drawn, such as those buried in the discard pile."
    )
    board: Annotated[str, Within(max_length=LONGEST_BOARD)] | None = field(
        None,
        description="The hand as text. The opponent's may follow after a slash or on a new line.",
    )
    deal: DealField | None = field(
        None, description="A deal number, which gives a hand of 11 cards."
    )

    def assumed(self) -> list[str]:
        return [] if self.board is None else read_hands(self.board).assumed

    def cards(self, game: Gin) -> tuple[Showdown, Pile]:
        """The hands, and the cards that have been seen."""
        hand, opponent, seen = self._piles(game)
        places = {"the hand": hand, "the opponent's hand": opponent or (), "'seen'": seen}
        game.check_cards(places.items())
        for place, cards in places.items():
            if UNKNOWN in cards:
                raise InputError(f"?? cannot stand in {place}: melds need every card to be known.")
        if len(hand) not in (HAND_SIZE, HAND_SIZE + 1):
            raise InputError(f"The hand has {counted(len(hand), 'card')}, and needs 10 or 11.")
        if opponent is not None and len(opponent) != HAND_SIZE:
            raise InputError(f"The opponent has {counted(len(opponent), 'card')}, and needs 10.")
        return Showdown(hand, opponent or ()), seen

    def _piles(self, game: Gin) -> tuple[Pile, Pile | None, Pile]:
        self.require_one_of(START_KEYS)
        if self.deal:
            return game.deal(self.deal), self.opponent, self.seen
        if self.board is None:
            return self.hand or (), self.opponent, self.seen
        typed = read_hands(self.board).position
        seen, cards = self.seen + typed.aside, sum(typed.hands, ())
        if len(cards) <= HAND_SIZE + 1:  # One hand may have a line for each suit or meld.
            return cards, self.opponent, seen
        most_typed_hands = 2 if self.opponent is None else 1
        if len(typed.hands) > most_typed_hands:
            raise InputError(
                "There are over two hands. Write each on one line, the knocker's first."
            )
        hand, *others = typed.hands
        return hand, others[0] if others else self.opponent, seen


class DiscardValue(Struct):
    card: CardField
    deadwood: int = field(description="The least deadwood that is left after this discard.")
    improves: dict[str, int] = field(
        description="Each draw that would then lower the deadwood, with the new deadwood. The "
        "best is first."
    )
    outs: CardList = field(description="The draws in `improves` that go into a meld.")


class MeldsResult(PositionResult):
    hand: CardList = field(description="The hand, as it was read.")
    deadwood: int = field(
        description="The fewest points that are left outside melds, after any discard."
    )
    melds: list[list[str]]
    unmelded: CardList = field(description="The cards that make up the deadwood.")
    discard: CardField | None = field(
        description="The best discard. It is null for a hand of 10 cards."
    )
    can_knock: bool
    should_knock: bool | None = field(
        description="Whether a knock would score. It is null if that depends on the opponent's "
        "unseen cards."
    )
    improves: dict[str, int] = field(
        description="Each draw that would lower the deadwood of the cards that are kept, with "
        "the new deadwood."
    )
    outs: CardList
    options: list[DiscardValue] = field(description="Each possible discard, the best first.")
    opponent_melds: list[list[str]] | None = when_present("With an opponent: the opponent's melds.")
    opponent_unmelded: CardList | None = when_present(
        "With an opponent: the cards of the opponent's deadwood."
    )
    layoffs: CardList | None = when_present(
        "With an opponent: the opponent's cards that go on the knocker's melds."
    )
    opponent_deadwood: int | None = when_present(
        "With an opponent: the opponent's deadwood, after the lay-offs."
    )
    gin: bool | None = when_present("With an opponent: whether the knocker has no deadwood.")
    undercut: bool | None = when_present(
        "With an opponent: whether the opponent scores instead of the knocker."
    )
    score: int | None = when_present(
        "With an opponent: the knocker's score. If it is negative, the opponent gains that much."
    )


def melds(request: MeldsRequest, _watcher: Watcher | None) -> MeldsResult:
    game = request.find_game()
    if not isinstance(game, Gin):
        raise wrong_verb(game)
    start, seen = request.cards(game)
    by_discard = prospects(start.hand, start.opponent + seen)
    if start.opponent:
        laydown, settlement = _settled(game, start)
    else:
        best_discard = next(iter(by_discard))
        laydown = next(way for way in best_laydowns(start.hand) if way.discard is best_discard)
        # Gin always scores. What any other knock does depends on the opponent's cards.
        is_open = 0 < laydown.deadwood <= MOST_TO_KNOCK
        settlement = {"should_knock": None if is_open else laydown.deadwood == 0}
    kept = by_discard[laydown.discard]
    return MeldsResult(
        **request.heading(game),
        hand=list(start.hand),
        deadwood=laydown.deadwood,
        melds=list(map(list, laydown.melds)),
        unmelded=_unmelded(start.hand, laydown),
        discard=laydown.discard,
        can_knock=laydown.deadwood <= MOST_TO_KNOCK,
        improves=kept.improves,
        outs=kept.outs,
        options=[
            DiscardValue(card=card, **prospect._asdict())
            for card, prospect in by_discard.items()
            if card
        ],
        **settlement,
    )


def _settled(game: Gin, start: Showdown) -> tuple[Laydown, dict[str, Any]]:
    """The knock, and the fields of the result that the opponent's hand adds."""
    end = best_showdown(game, start)
    if end is None:
        raise InputError(
            f"The hand cannot knock: its deadwood is {best_laydowns(start.hand)[0].deadwood}, and "
            f"the most is {MOST_TO_KNOCK}. Leave the opponent out to see its melds."
        )
    assert end.knock
    assert end.reply
    score = knockers_score(game, end)
    return end.knock, {
        "should_knock": score > 0,
        "opponent_melds": list(map(list, end.reply.melds)),
        "opponent_unmelded": _unmelded(start.opponent, end.reply),
        "layoffs": list(end.reply.layoffs),
        "opponent_deadwood": end.reply.deadwood,
        "gin": end.knock.deadwood == 0,
        "undercut": score < 0,
        "score": score,
    }


def _unmelded(hand: Pile, laydown: Laydown) -> list[Card]:
    used = {card for meld in laydown.melds for card in meld} | {laydown.discard, *laydown.layoffs}
    return [card for card in hand if card not in used]


MELDS = Verb(
    "melds",
    "Find the best melds and discard in Gin rummy, and score a knock.",
    MeldsRequest,
    MeldsResult,
    melds,
    example={
        "game": "gin-rummy",
        "hand": ["AS", "2S", "3S", "7H", "7D", "7C", "9C", "TC", "JC", "4D", "KH"],
    },
    searches=False,
)
