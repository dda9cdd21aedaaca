"""Reads the text lines that count a pile's cards, such as `stock: 18` or `3 deals left`."""

import re

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.errors import InputError
from winnable.layouts.formats.context import Context
from winnable.layouts.formats.phrases import NUMBER, SUIT, SUIT_WORDS, number_of
from winnable.layouts.formats.tokenise import HEADED_PILES, LABELS, Kind, TextLine, Word
from winnable.layouts.position import PILE_KEYS
from winnable.layouts.rules.form import Acceptance
from winnable.layouts.text.english import counted
from winnable.layouts.text.normalise import bare_name
from winnable.layouts.text.parse_cards import SUIT_LETTERS, spelt_card
from winnable.layouts.whole_deals import stock_sizes

COUNT = re.compile(rf"[0-9]{{3}}|{NUMBER}")
DEAL_WORDS = {"deal", "deals", "draw", "draws", "row", "rows"}
UNSEEN_WORDS = {"unknown", "unseen", "hidden"}
LEFT_WORDS = {"left", "remain", "remaining", "more"}
#: The words that may stand beside a count, and add nothing to it.
FILLERS = {"card", "cards", "face", "down", "facedown", "in", "the", *UNSEEN_WORDS, *LEFT_WORDS}
FINISHED_WORDS = {"complete", "completed", "finished", "done", "removed"}
SUIT_FILLERS = {"suit", "suits", "run", "runs", "set", "sets", "of", "and", *FINISHED_WORDS}


def with_counts_as_cards(text_lines: list[TextLine], context: Context) -> list[TextLine]:
    """Gives each pile that is only counted a `??` for each of its cards."""
    text_lines = [_labelled(each, text_lines, context) for each in text_lines]
    for index, text_line in enumerate(text_lines):
        if _is_remark(text_line, text_lines, context):
            text_lines[index] = TextLine(text_line.where, Kind.TITLE, text_line.words)
        pile = _sentence(text_line, context) if text_line.kind == Kind.TITLE else None
        if pile and _is_lacking(pile, text_lines, context):
            context.has_unseen_stock |= pile.label == "stock"
            text_lines[index] = pile
    return text_lines


def _labelled(text_line: TextLine, board: list[TextLine], context: Context) -> TextLine:
    if text_line.kind != Kind.PILE or not text_line.words:
        return text_line
    words = _plain_words(text_line)
    if text_line.label == "foundations":
        return _finished_suits(text_line, words, context) or text_line
    if text_line.label not in HEADED_PILES:
        return text_line
    if text_line.label == "stock" and words and UNSEEN_WORDS.issuperset(words):
        context.has_unseen_stock = True
        return TextLine(text_line.where, Kind.TITLE)  # as if it were left out
    is_one_rank = len(text_line.words) == 1 and text_line.words[0].is_bare_rank
    if is_one_rank and not _has_unseen_cards(board):
        return text_line
    if pile := _counted_pile(text_line, words, context):
        context.has_unseen_stock |= pile.label == "stock"
        return pile
    first = text_line.words[0]
    if first.text.isdigit() and not first.is_bare_rank:
        key = text_line.label
        example = f"{context.cards_in_row_of_stock or 18} cards"
        raise InputError(
            f"On {text_line.where}, either count the {key}, as in '{key}: {example}', "
            "or write each of its cards, with ?? for each unseen one."
        )
    return text_line


def _sentence(text_line: TextLine, context: Context) -> TextLine | None:
    """The pile that a text line without a label counts, if any."""
    words = _plain_words(text_line)
    if FINISHED_WORDS.intersection(words):
        return _finished_suits(text_line, words, context)
    named = [word for word in words if LABELS.get(word) in HEADED_PILES]
    others = [word for word in words if word not in named]
    # `Deal 3` and `Deck 2` are titles.
    counts_deals = "deals" in words or (DEAL_WORDS & set(words) and LEFT_WORDS & set(words))
    if len(named) == 1 and (counts_deals or FILLERS.intersection(words)):
        return _counted_pile(text_line._replace(label=LABELS[named[0]]), others, context)
    if counts_deals and context.cards_in_row_of_stock:
        return _counted_pile(text_line._replace(label="stock"), words, context)
    return None


def _is_remark(text_line: TextLine, board: list[TextLine], context: Context) -> bool:
    """Whether a text line such as `Completed: 12 May` only looks like a pile.

    That is certain only if the board has no room for another card, or has that pile already.
    """
    if text_line.kind != Kind.PILE or text_line.label not in PILE_KEYS or not text_line.is_prose:
        return False
    others = [each for each in board if each is not text_line]
    return not _is_lacking(_pile(text_line, [UNKNOWN]), others, context)


def _is_lacking(pile: TextLine, board: list[TextLine], context: Context) -> bool:
    """Whether the board lacks the pile. If it lists those cards too, the count is only a remark."""
    listed = sum(len(each.cards) for each in board if each.kind not in (Kind.TITLE, Kind.HEADINGS))
    has_room = listed + len(pile.words) <= context.pack_size
    return has_room and all(each.label != pile.label for each in board)


def _counted_pile(text_line: TextLine, words: list[str], context: Context) -> TextLine | None:
    numbers = [word for word in words if COUNT.fullmatch(word)]
    if len(numbers) != 1 or not set(words) <= {*numbers, *FILLERS, *DEAL_WORDS}:
        return None
    count = number_of(numbers[0])
    if DEAL_WORDS.intersection(words):
        count = _cards_in_deals(count, text_line, context)
    elif words == numbers and text_line.label == "waste":
        return None  # It may be the top card without its suit.
    elif words == numbers and context.form:
        sizes = stock_sizes(context.form)
        if count < len(sizes) and count not in sizes:
            context.assumed.append(f"The {count} on {text_line.where} counts deals, not cards.")
            count = sizes[count]
    return _pile(text_line, [UNKNOWN] * count)


def _cards_in_deals(deals: int, text_line: TextLine, context: Context) -> int:
    sizes = stock_sizes(context.form) if context.form and text_line.label == "stock" else []
    if not sizes:
        key = text_line.label
        raise InputError(f"On {text_line.where}, count the {key} in cards: '{key}: 18 cards'.")
    if deals >= len(sizes):
        most = counted(len(sizes) - 1, "deal")
        raise InputError(f"On {text_line.where}, the stock holds at most {most}, not {deals}.")
    return sizes[deals]


def _finished_suits(text_line: TextLine, words: list[str], context: Context) -> TextLine | None:
    """Reads `hearts` or `2 suits` as kings, with `??` for each whose suit is not named."""
    form = context.form
    if not form or form.foundations.acceptance is not Acceptance.WHOLE_SUIT:
        return None
    numbers = [word for word in words if re.fullmatch(NUMBER, word)]
    suits = [word for word in words if re.fullmatch(SUIT, word)]
    if len(numbers) > 1 or not set(words) <= {*numbers, *suits, *SUIT_FILLERS}:
        return None
    king = form.pack.order[-1]
    kings = [
        king + SUIT_WORDS.get(suit.rstrip("s"), suit).translate(SUIT_LETTERS) for suit in suits
    ]
    count = number_of(numbers[0]) if numbers else len(kings)
    if len(kings) == 1:  # as in `2 suits completed (hearts)`
        kings *= count
    if not (numbers or suits) or len(kings) > count:
        return None
    unnamed = [UNKNOWN] * (count - len(kings))
    return _pile(text_line._replace(label="foundations"), [*kings, *unnamed])


def _pile(text_line: TextLine, cards: list[str]) -> TextLine:
    words = tuple(Word(card, -1, 0) for card in cards)  # No text line can be indented to these.
    return TextLine(text_line.where, Kind.PILE, words, text_line.label)


def _plain_words(text_line: TextLine) -> list[str]:
    """The words in lower case, without brackets and punctuation."""
    words = (bare_name(word.text).strip("()[]:.!=") for word in text_line.words)
    return [word for word in words if word]


def _has_unseen_cards(board: list[TextLine]) -> bool:
    words = (word for each in board if each.kind != Kind.TITLE for word in each.words)
    return any(spelt_card(word.without_brackets) == UNKNOWN for word in words)
