"""Lays a shuffled pack out as a rule file says."""

from collections.abc import Sequence
from functools import partial

from winnable.layouts.cards import NO_CARD, Card, Pile
from winnable.layouts.deals.dealing import Dealer, dealer_for, in_turn
from winnable.layouts.deals.shuffles import seed_of
from winnable.layouts.position import Position
from winnable.layouts.rules.counting import ranks_of
from winnable.layouts.rules.form import Form
from winnable.layouts.rules.schema import ANY_SUIT, RuleFile


class Deal:
    """How one game is dealt. What is the same for every deal is worked out once."""

    def __init__(self, file: RuleFile, form: Form) -> None:
        self._file, self._form = file, form
        splits_at_kings = file.deal.splits_at_kings
        sizes = {
            "grid": file.grid.places if file.grid else 0,
            "tableau": len(form.pack.cards) if splits_at_kings else sum(form.tableau.heights),
            "cells": file.cells.dealt if file.cells else 0,
            "reserve": file.reserve.cards if file.reserve else 0,
        }
        #: Each part's share of the cards that do not start a foundation.
        self._shares: dict[str, slice] = {}
        dealt = 0
        parts = ["tableau", "cells", "reserve"]
        if file.deal.first == "reserve":
            parts = ["reserve", "tableau", "cells"]
        parts = [*parts, "grid"] if file.deal.grid_last else ["grid", *parts]
        for part in parts:
            self._shares[part] = slice(dealt, dealt + sizes[part])
            dealt += sizes[part]
        self._shares["stock"] = slice(dealt, None)
        self._dealt_before_base = 0 if file.deal.first == "base" else dealt
        self._dealer: Dealer = partial(_split_at_kings, file)
        if not splits_at_kings:
            self._dealer = dealer_for(_dealing_order(file), file.tableau.columns)

    def lay_out(self, shuffled: Sequence[Card]) -> Position:
        form, shares = self._form, self._shares
        rules = self._file.deal
        rest = list(reversed(shuffled) if rules.backwards else shuffled)
        tops = _start_foundations(self._file, form, rest, self._dealt_before_base)
        cards = tuple(rest)
        reserve = cards[shares["reserve"]]
        tableau = self._dealer(cards[shares["tableau"]])
        if rules.sinks_kings:
            king = ranks_of(self._file)[-1]
            tableau = tuple(_with_kings_sunk(column, king) for column in tableau)
        return Position(
            tableau=tableau,
            face_down=form.tableau.face_down,
            grid=form.grid.in_rows(cards[shares["grid"]]) if form.grid else (),
            cells=cards[shares["cells"]],
            reserve=() if form.locked_cards else reserve,
            locked=reserve if form.locked_cards else (),
            foundations=() if form.foundations.are_called_waste else tops,
            waste=tops if form.foundations.are_called_waste else (),
            base=tops[0][0] if "base" in form.position_keys else "",
            seed=seed_of(shuffled) if form.shuffles else 0,
            stock=cards[shares["stock"]],
            listed=form.position_keys,
        )


def _start_foundations(
    file: RuleFile, form: Form, cards: list[Card], dealt_before_base: int
) -> Pile:
    """Takes the foundations' first cards out of `cards`, and returns their top cards."""

    def take(rank: str, suit: str) -> Card:
        places = [
            place
            for place, card in enumerate(cards)
            if card[0] == rank and suit in (card.suit, ANY_SUIT)
        ]
        return cards.pop(places[0 if file.deal.takes == "first" else -1])

    rules, tops = file.foundations, []
    for pile in rules.piles:
        for suit in pile.suits:
            taken = [take(rank, suit) for rank in pile.ranks[: pile.started]]
            tops.append(taken[-1] if taken else NO_CARD)
    if rules.base == "dealt":
        tops.append(cards.pop(min(dealt_before_base, len(cards) - 1)))
    elif card := rules.base_card:
        tops.append(take(card[0], card.suit))
    if rules.started:
        base_rank = tops[0][0] if tops else form.pack.order[0]
        tops += [card for card in cards if card[0] == base_rank]
        cards[:] = [card for card in cards if card[0] != base_rank]
        for _ in range(file.deal.buried):
            cards.insert(0, tops.pop())
    if form.foundations.are_numbered:
        unstarted = form.foundations.count - len(tops)
        return (*tops, *[NO_CARD] * unstarted)
    return tuple([top for top in tops if top != NO_CARD])


def _with_kings_sunk(column: Pile, king: str) -> Pile:
    """From the bottom up, each king changes places with the most buried card that is no king."""
    cards, sunk = list(column), 0
    for depth, card in enumerate(column):
        if card[0] == king:
            cards[depth], cards[sunk] = cards[sunk], card
            sunk += 1
    return tuple(cards)


def _split_at_kings(file: RuleFile, dealt: Pile) -> tuple[Pile, ...]:
    """The first card starts the first column, and each later king starts the next."""
    king, cards = ranks_of(file)[-1], list(dealt)
    if file.deal.by == "kings-first":
        first_king = next(card for card in cards if card[0] == king)
        cards.remove(first_king)
        cards.insert(0, first_king)
    columns: list[list[Card]] = [[] for _ in range(file.tableau.columns)]
    index = 0
    for card in cards:
        if card[0] == king and columns[index]:
            index += 1
        columns[index].append(card)
    return tuple(map(tuple, columns))


def _dealing_order(file: RuleFile) -> list[int]:
    """The column that each dealt card goes to."""
    rules, heights, face_down = file.deal, file.tableau.heights, file.tableau.face_down
    turns = partial(in_turn, from_right=rules.start == "right", by_columns=rules.by == "columns")
    if not (rules.hidden_first and face_down):
        return turns(heights, tops_last=rules.tops_last)
    face_up = [height - hidden for height, hidden in zip(heights, face_down, strict=True)]
    return turns(face_down) + turns(face_up, tops_last=rules.tops_last)
