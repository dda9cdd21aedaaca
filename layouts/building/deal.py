"""Lays a shuffled pack out as a rule file says."""

from collections.abc import Sequence
from functools import lru_cache

from winnable.layouts.cards import NO_CARD, Card, Pile
from winnable.layouts.deals.shuffles import seed_of
from winnable.layouts.position import Position
from winnable.layouts.rules.counting import ranks_of
from winnable.layouts.rules.form import Form
from winnable.layouts.rules.schema import ANY_SUIT, DealRules, RuleFile


def deal(file: RuleFile, form: Form, shuffled: Sequence[Card]) -> Position:
    cards = list(shuffled)
    sizes = {
        "grid": file.grid.places if file.grid else 0,
        "tableau": len(cards) if file.deal.splits_at_kings else sum(form.tableau.heights),
        "cells": file.cells.dealt if file.cells else 0,
        "reserve": file.reserve.cards if file.reserve else 0,
    }
    parts = sorted(sizes, key=lambda part: part not in ("grid", file.deal.first))
    dealt_before_base = 0 if file.deal.first == "base" else sum(sizes.values())
    tops = _start_foundations(file, form, cards, dealt_before_base)
    piles = {}
    for part in parts:
        piles[part] = tuple(cards[: sizes[part]])
        del cards[: sizes[part]]
    return Position(
        tableau=_columns(file, piles["tableau"]),
        face_down=form.tableau.face_down,
        grid=form.grid.in_rows(piles["grid"]) if form.grid else (),
        cells=piles["cells"],
        reserve=() if form.locked_cards else piles["reserve"],
        locked=piles["reserve"] if form.locked_cards else (),
        foundations=() if form.foundations.are_called_waste else tops,
        waste=tops if form.foundations.are_called_waste else (),
        base=tops[0][0] if "base" in form.position_keys else "",
        seed=seed_of(shuffled) if form.shuffles else 0,
        stock=tuple(cards),
        listed=form.position_keys,
    )


def _start_foundations(
    file: RuleFile, form: Form, cards: list[Card], dealt_before_base: int
) -> Pile:
    """Takes the foundations' first cards out of `cards`, and returns their top cards."""

    def take(rank: str, suit: str) -> Card:
        """Of like cards, the earliest is taken."""
        earliest = next(card for card in cards if card[0] == rank and suit in (card.suit, ANY_SUIT))
        cards.remove(earliest)
        return earliest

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
    if form.foundations.are_numbered:
        unstarted = form.foundations.count - len(tops)
        return (*tops, *[NO_CARD] * unstarted)
    return tuple(top for top in tops if top != NO_CARD)


def _columns(file: RuleFile, cards: Pile) -> tuple[Pile, ...]:
    columns: list[list[Card]] = [[] for _ in range(file.tableau.columns)]
    if file.deal.splits_at_kings:
        _split_at_kings(file, list(cards), columns)
    else:
        order = _dealing_order(file.tableau.heights, file.tableau.face_down, file.deal)
        for index, card in zip(order, cards, strict=True):
            columns[index].append(card)
    return tuple(map(tuple, columns))


def _split_at_kings(file: RuleFile, cards: list[Card], columns: list[list[Card]]) -> None:
    """The first card starts the first column, and each later king starts the next."""
    king = ranks_of(file)[-1]
    if file.deal.by == "kings-first":
        first_king = next(card for card in cards if card[0] == king)
        cards.remove(first_king)
        cards.insert(0, first_king)
    index = 0
    for card in cards:
        if card[0] == king and columns[index]:
            index += 1
        columns[index].append(card)


@lru_cache(maxsize=256)
def _dealing_order(
    heights: tuple[int, ...], face_down: tuple[int, ...], rules: DealRules
) -> Sequence[int]:
    """The column that each dealt card goes to."""
    if not (rules.hidden_first and face_down):
        return _in_turn(heights, rules, rules.tops_last)
    face_up = [height - hidden for height, hidden in zip(heights, face_down, strict=True)]
    return _in_turn(face_down, rules, tops_last=False) + _in_turn(face_up, rules, rules.tops_last)


def _in_turn(heights: Sequence[int], rules: DealRules, tops_last: bool) -> list[int]:
    columns = list(range(len(heights)))
    if rules.start == "right":
        columns.reverse()
    if rules.by == "columns":
        return [column for column in columns for _ in range(heights[column])]
    kept_back = 1 if tops_last else 0
    order = []
    for depth in range(max(heights, default=0)):
        order += [column for column in columns if depth < heights[column] - kept_back]
    if tops_last:
        order += [column for column in columns if heights[column] > 0]
    return order
