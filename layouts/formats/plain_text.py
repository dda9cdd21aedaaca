"""Reads a board of text lines: ours, fc-solve's, PySolFC's, and what people type or paste."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

from winnable.layouts.cards import NO_CARD, SUIT_NAMES, SUITS, UNKNOWN, Card
from winnable.layouts.errors import InputError, quote
from winnable.layouts.formats import card_lists
from winnable.layouts.formats.context import Context, cards_of
from winnable.layouts.formats.counts import with_counts_as_cards
from winnable.layouts.formats.face_down import Author, count_face_down
from winnable.layouts.formats.grid_board import GridBoard
from winnable.layouts.formats.orientation import read_tableau
from winnable.layouts.formats.sheet import Sheet
from winnable.layouts.formats.stock_lines import join_piles
from winnable.layouts.formats.tokenise import ROW, Kind, OneSuit, TextLine, Word, tokenise
from winnable.layouts.formats.unlabelled_pile import take_unlabelled_pile
from winnable.layouts.formats.unlisted import with_unlisted_cards
from winnable.layouts.formats.unread import warn_of_unread_lines
from winnable.layouts.position import COUNT_KEYS, GAPPED_KEYS, WORD_KEYS, Position, read_position
from winnable.layouts.rules.form import Acceptance
from winnable.layouts.text.parse_cards import SUIT_PATTERN, read_card, spelt_card

#: Klondike-Solver's `Talon: waste ==> stock <==`.
TALON_STARTS, TALON_ENDS = "==>", "<=="
FOUNDATION_TOP = re.compile(rf"({SUIT_PATTERN})[-:=](\w{{0,2}})", re.IGNORECASE)


def read_text_board(text: str, context: Context) -> Position:
    context.may_be_copied = True
    text_lines = join_piles(_tokenised(text, context), context)
    if not any(text_line.kind in (Kind.PILE, Kind.COLUMN, Kind.CARDS) for text_line in text_lines):
        example = "a row" if context.fresh_deal.grid else "a column"
        raise InputError(f"The board holds no cards: write {example} to a line, as in 'KS 7H AD'.")
    warn_of_unread_lines(text_lines, context)
    piles = _read_piles(text_lines, context)
    if context.form and context.form.grid and not context.heights:
        return with_unlisted_cards(GridBoard(text_lines, piles, context).read(), context)
    unlabelled = [text_line for text_line in text_lines if text_line.kind == Kind.CARDS]
    unlabelled_cards = [
        token.card for text_line in unlabelled for token in context.tokens(text_line)
    ]
    if context.fresh_deal.grid and unlabelled and not context.heights:
        return read_position(piles | {"grid": _read_grid(unlabelled, context)})
    if context.fresh_deal.grid or not context.game:  # in other games, a row runs across the columns
        if rows := [_with_gaps(each, context) for each in text_lines if each.label == ROW]:
            piles["grid"] = rows
        text_lines = [text_line for text_line in text_lines if text_line.label != ROW]
    sheet = take_unlabelled_pile(Sheet(text_lines, piles, context))
    if sheet.is_bare_list():
        return card_lists.read_bare_list(unlabelled_cards, context)
    columns = read_tableau(sheet)
    position = read_position(piles | {"tableau": list(map(cards_of, columns))})
    author = Author.LIKELY_A_PROGRAM if sheet.is_from_program() else Author.PERSON
    return count_face_down(with_unlisted_cards(position, context), columns, context, author)


def _tokenised(text: str, context: Context) -> list[TextLine]:
    """In a game of one suit, ranks may stand alone. This also settles which suit they have."""
    one_suit, keys = OneSuit(len(context.heights)), context.fresh_deal.listed
    if not context.has_one_suit:
        if context.game and isinstance(context.game.rules.get("suits"), int):
            _refuse_bare_ranks(list(tokenise(text, one_suit, keys)), context)
        return with_counts_as_cards(list(tokenise(text, keys=keys)), context)
    text_lines = with_counts_as_cards(list(tokenise(text, one_suit, keys)), context)
    words = [word for each in text_lines if each.kind != Kind.TITLE for word in each.words]
    cards = [spelt_card(word.without_brackets) for word in words]
    suits = Counter(card.suit for card in cards if card and card.suit in SUITS)
    assert context.game
    context.suit = max(suits, key=suits.__getitem__, default=context.game.pack[0].suit)
    if context.form and any(word.is_bare_rank for word in words):
        context.assumed.append(f"Ranks without a suit are {SUIT_NAMES[context.suit]}.")
    return text_lines


def _refuse_bare_ranks(text_lines: list[TextLine], context: Context) -> None:
    assert context.game
    bare = [(each, word) for each in text_lines for word in each.words if word.is_bare_rank]
    suited = sum(len(each.cards) for each in text_lines if each.kind != Kind.TITLE) - len(bare)
    unknown = sum(spelt_card(word.text) == UNKNOWN for each in text_lines for word in each.words)
    if len(bare) > suited - unknown:
        text_line, word = bare[0]
        raise InputError(
            f"{quote(word.text)} in {text_line.where} has no suit, but the rules have "
            f"suits={context.game.rules['suits']}. For a game in one suit, give the rule suits=1."
        )


def _read_grid(text_lines: list[TextLine], context: Context) -> list[list[Card]]:
    """Each text line is a row, but a single one holds the whole grid."""
    rows = [_with_gaps(text_line, context) for text_line in text_lines]
    if len(rows) > 1:
        return rows
    cards, width = rows[0], len(context.fresh_deal.grid[0])
    return [cards[start : start + width] for start in range(0, len(cards), width)]


def _read_piles(text_lines: list[TextLine], context: Context) -> dict[str, Any]:
    piles: dict[str, Any] = {}
    for text_line in text_lines:
        if text_line.kind != Kind.PILE or text_line.label == ROW:
            continue
        for key, value in _read_pile(text_line, context).items():
            if key in piles:
                raise InputError(f"On {text_line.where}, '{key}' is given a second time.")
            piles[key] = value
    return piles


def _read_pile(text_line: TextLine, context: Context) -> dict[str, Any]:
    texts = [word.text for word in text_line.words]
    if text_line.label in COUNT_KEYS:
        if not re.fullmatch(r"[0-9]{1,20}", " ".join(texts)):
            given = quote(" ".join(texts))
            raise InputError(
                f"On {text_line.where}, {text_line.label} must be a number, not {given}."
            )
        return {text_line.label: int(texts[0])}
    if text_line.label in WORD_KEYS:
        return {text_line.label: " ".join(texts)}
    if text_line.label == "foundations":
        return {"foundations": _only_tops(_with_gaps(text_line, context), context)}
    if text_line.label in GAPPED_KEYS:
        return {text_line.label: _with_gaps(text_line, context)}
    if text_line.label == "stock" and TALON_STARTS in texts:
        drawn = texts.index(TALON_STARTS)
        rest = tuple(word for word in text_line.words[drawn + 1 :] if word.text != TALON_ENDS)
        waste = context.tokens(text_line._replace(words=text_line.words[:drawn]))
        stock = context.tokens(text_line._replace(words=rest))
        return {"waste": cards_of(waste)[::-1], "stock": cards_of(stock)}
    return {text_line.label: cards_of(context.tokens(text_line))}


def _only_tops(cards: list[Card], context: Context) -> list[Card]:
    """People often list every card of a foundation. In some games, `AC 2C` could be two of them."""
    form = context.form
    if not form or form.pack.copies > 1 or {"base", "direction"} & set(form.position_keys):
        return cards
    foundations = form.foundations
    if foundations.are_numbered or foundations.acceptance is not Acceptance.NEXT_CARD:
        return cards
    below = [foundations.cards_below.get(card, ()) for card in cards]
    covered = {each[0] for each in below if len(each) == 1} - {NO_CARD}
    return [card for card in cards if card not in covered]


def _with_gaps(text_line: TextLine, context: Context) -> list[Card]:
    """The cards, with `NO_CARD` for each `--`. Other signs for an empty place are left out."""
    cards = []
    for word in text_line.words:
        if word.text == NO_CARD:
            cards.append(NO_CARD)
        elif word.is_gap:
            continue
        elif text_line.label != "foundations":
            cards.append(context.card(word, text_line))
        elif top := foundation_top(word, text_line, context):
            cards.append(top)
    return cards


def foundation_top(word: Word, text_line: TextLine, context: Context) -> Card | None:
    """A card, or fc-solve's `S-8` with the suit first. None for its empty foundation, `S-0`."""
    if match := FOUNDATION_TOP.fullmatch(word.without_brackets):
        suit, rank = match.groups()
        if rank in ("", "0"):
            return None
        with suppress(InputError):
            return read_card(rank + suit, text_line.where, context.answers.ranks)
    return context.card(word, text_line)
