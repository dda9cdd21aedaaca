"""Rewrites the phrases in a typed board, such as `queen of clubs` or `3 hidden`, as cards.

Every text line keeps its number, and one that is only a title keeps its words.
"""

import re

from winnable.layouts.cards import RANKS, SUIT_NAMES, UNKNOWN
from winnable.layouts.formats.context import Context
from winnable.layouts.formats.tokenise import (
    COMMENT,
    LABEL,
    LABELS,
    is_only_cards,
    split_text_lines,
)
from winnable.layouts.rules.form import Acceptance
from winnable.layouts.text.normalise import bare_name
from winnable.layouts.text.parse_cards import RANK_PATTERN, SUIT_PATTERN

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANK_WORDS = dict(zip(("ace", *NUMBER_WORDS[2:], "jack", "queen", "king"), RANKS, strict=True))
SUIT_WORDS = {name.removesuffix("s"): suit for suit, name in SUIT_NAMES.items()}

#: Without `ASCII`, a dotless i would match an `i`, and then be in no table of words.
ANY_CASE = re.IGNORECASE | re.ASCII
#: The start and the end of a word.
START, END = r"(?<![^\s,;|:(\[<\"])", r"(?![^\s,;|)\]>\".])"
#: What may stand before a column's first card: spaces, and its number in a list.
COLUMN_START = r"^(\s*(?:[0-9]{1,2}[.)]? +)?)"
NUMBER = rf"(?:[0-9]{{1,2}}|{'|'.join(NUMBER_WORDS)})"
RANK = rf"(?:{'|'.join(RANK_WORDS)}|{RANK_PATTERN})"
SUIT = rf"(?:(?:{'|'.join(SUIT_WORDS)})s?|[♠-♧])"
HIDDEN = r"(?:hidden|unseen|unknown|covered|face[ -]?down|down)"

#: `2 of clubs` or `clubs 2`. A symbol needs the `of`, since in `♠ 2 ♥` it may go with either side.
CARD_IN_WORDS = re.compile(
    rf"{START}(?:(?P<rank>{RANK}) +(?:of +|(?=\w))(?P<suit>{SUIT})"
    rf"|(?=\w)(?P<suit_first>{SUIT})(?: ?[:=] ?| +)(?P<rank_last>{RANK}|0|-|none|empty)){END}",
    ANY_CASE,
)
#: `3 hidden`, `(3 face-down cards)`, `hidden: 3`, `3x?` or `?x3`.
COUNT_OF_HIDDEN = re.compile(
    rf"{START}[(\[<]?(?:({NUMBER}) ?(?:cards? )?{HIDDEN}(?: cards?)?|{HIDDEN}(?: ?: ?| x)({NUMBER})"
    rf"|([0-9]{{1,2}}) ?[x*] ?\?\??|\?\?? ?[x*]([0-9]{{1,2}}))[)\]>]?{END}"
    r"(?:,? (?:then|and|\+) )?",
    ANY_CASE,
)
#: `(3)` in front of a column's cards.
BRACKETED_COUNT = re.compile(rf"{COLUMN_START}[(\[<]([0-9]{{1,2}})[)\]>](?=[\s,;]+\w)")
#: `???`, `xxx` or `###`, with a mark for each card.
MARKS = re.compile(rf"{START}([?x#*])\1{{2,}}{END}", ANY_CASE)
ONE_MARK = re.compile(rf"{START}[?x*]{END}", ANY_CASE)
#: `??` or `xx` as the only unseen word of a column, where it may be one card or two.
TWO_MARKS = re.compile(rf"{COLUMN_START}([?x#*])\2(?=[\s,;]+[0-9a-w])", ANY_CASE)
#: `?? ??` or `xx xx`, which shows that two marks are one card.
PAIRS_OF_MARKS = re.compile(rf"{START}(([?x#*])\2)[\s,;]+\1{END}", ANY_CASE)
#: `10-6`, `10h-6h` or `K to 9`.
RANGE = re.compile(
    rf"{START}(?P<high>{RANK_PATTERN})(?P<high_suit>{SUIT_PATTERN})?(?:-|\.\.| to )"
    rf"(?P<low>{RANK_PATTERN})(?P<low_suit>{SUIT_PATTERN})?{END}",
    ANY_CASE,
)
#: A card, or a rank alone, that follows some marks. Without one, the marks may be a divider.
FOLLOWING_CARD = re.compile(rf"{START}{RANK_PATTERN}", ANY_CASE)


def with_phrases_as_cards(text: str, context: Context) -> str:
    pieces = [_Piece(piece) for piece in split_text_lines(text)]
    for piece in pieces:
        piece.rewrite(_as_cards(piece.cards, context))
    _read_marks(pieces, context)
    _read_bracketed_counts(pieces, context)
    return "".join(f"{piece}\n" for piece in pieces)


def number_of(word: str) -> int:
    """The value of a match of `NUMBER`."""
    return int(word) if word.isdigit() else NUMBER_WORDS.index(word.lower())


class _Piece:
    """A text line, cut into its label, its cards and its comment."""

    def __init__(self, text: str) -> None:
        comment = COMMENT.search(text)
        end = comment.start() if comment else len(text)
        label = LABEL.match(text, 0, end)
        assert label
        self.is_pile = bare_name(label["pile"] or "") in LABELS
        has_colon = bool(label["colon"]) and (self.is_pile or not label["pile"])
        start = label.end() if self.is_pile or label["column"] or has_colon else 0
        self.must_be_cards = has_colon
        self.label, self.cards, self.comment = text[:start], text[start:end], text[end:]
        self.has_two_marks = bool(TWO_MARKS.match(self.cards))

    def rewrite(self, cards: str) -> None:
        """Takes the new text, unless it leaves other words in what may be a title."""
        if cards != self.cards and (self.must_be_cards or is_only_cards(cards)):
            self.cards = cards

    def __str__(self) -> str:
        return self.label + self.cards + self.comment


def _as_cards(text: str, context: Context) -> str:
    text = CARD_IN_WORDS.sub(_card, text)
    text = COUNT_OF_HIDDEN.sub(lambda count: _unseen(number_of(count[count.lastindex or 0])), text)
    # In other games a run changes suit, so its ends do not tell the cards between them.
    if context.form and context.form.foundations.acceptance is Acceptance.WHOLE_SUIT:
        text = RANGE.sub(_run, text)
    return text


def _unseen(count: int) -> str:
    """With a dash for none, so that the text line does not become blank."""
    return f"{UNKNOWN} " * count or "- "


def _card(match: re.Match[str]) -> str:
    rank, suit = match["rank"] or match["rank_last"], match["suit"] or match["suit_first"]
    if not re.fullmatch(RANK, rank, ANY_CASE):  # a foundation that has not been started
        return "-"
    return RANK_WORDS.get(rank.lower(), rank) + SUIT_WORDS.get(suit.lower().rstrip("s"), suit)


def _run(match: re.Match[str]) -> str:
    high, low = (_rank_index(match[end]) for end in ("high", "low"))
    suits = {suit.lower() for suit in (match["high_suit"], match["low_suit"]) if suit}
    if high <= low or len(suits) > 1:
        return match[0]
    suit = "".join(suits)
    return " ".join(rank + suit for rank in reversed(RANKS[low : high + 1]))


def _rank_index(rank: str) -> int:
    return RANKS.index({"10": "T", "1": "A"}.get(rank, rank.upper()))


def _read_marks(pieces: list[_Piece], context: Context) -> None:
    """Reads `???` as three cards. Beside it `??` is two cards, unless the board has `?? ??`."""
    has_pairs = any(PAIRS_OF_MARKS.search(piece.cards) for piece in pieces)
    has_mark_per_card = False
    for piece in pieces:
        if piece.label or FOLLOWING_CARD.search(piece.cards):
            before = piece.cards
            piece.rewrite(MARKS.sub(lambda marks: "? " * len(marks[0]), before))
            has_mark_per_card |= piece.cards != before
    doubtful = [piece for piece in pieces if not piece.is_pile and piece.has_two_marks]
    if has_mark_per_card:
        context.assumed.append("In a word such as ???, each mark is one unseen card.")
    if has_mark_per_card and not has_pairs:
        for piece in doubtful:
            piece.rewrite(TWO_MARKS.sub(r"\1? ?", piece.cards))
    elif doubtful and any(ONE_MARK.search(piece.cards) for piece in pieces):
        number = pieces.index(doubtful[0]) + 1
        context.assumed.append(
            f"The two marks on line {number} are one unseen card. For two, write '? ?'."
        )


def _read_bracketed_counts(pieces: list[_Piece], context: Context) -> None:
    """Reads `(3)` as three unseen cards, except in one suit, where it is a face-down three."""
    counted = [piece for piece in pieces if BRACKETED_COUNT.match(piece.cards)]
    numbers = [int(count[2]) for piece in pieces if (count := BRACKETED_COUNT.match(piece.cards))]
    if numbers == list(range(1, len(context.heights) + 1)):
        return  # They number the columns.
    if not context.has_one_suit:
        for piece in counted:
            piece.rewrite(
                BRACKETED_COUNT.sub(lambda count: count[1] + _unseen(int(count[2])), piece.cards)
            )
    elif counted and all(len(re.findall(r"[(\[<]", piece.cards)) <= 1 for piece in pieces):
        context.warn(
            "In one suit, a number in brackets is a face-down card of that rank. "
            "Write a count as in '3 hidden'."
        )
