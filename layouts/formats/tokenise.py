"""Splits a board's text into text lines and words, and says what kind each text line is."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from winnable.layouts.errors import unknown_name
from winnable.layouts.position import COUNT_KEYS, PILE_KEYS, WORD_KEYS
from winnable.layouts.text.normalise import bare_name
from winnable.layouts.text.parse_cards import RANK_PATTERN, looks_like_card, split_cards

#: The label of a row, of a grid or across the columns.
ROW = "row"
#: The key that each label stands for.
LABELS = {key: key for key in (*PILE_KEYS, *COUNT_KEYS, *WORD_KEYS, ROW)} | {
    **dict.fromkeys(("talon", "deck", "drawpile", "stockpile"), "stock"),
    **dict.fromkeys(("wastepile", "discard", "discards", "discardpile", "topcard"), "waste"),
    **dict.fromkeys(("foundation", "founds", "home", "finished", "completed"), "foundations"),
    **dict.fromkeys(("aces", "acepiles", "finishedsuits", "completedsuits"), "foundations"),
    **dict.fromkeys(("freecells", "freecell", "fc", "cell"), "cells"),
}
COLUMN_WORD = r"(?:t|col|column|pile|tableau|cascade)[ _]?"
#: What a text line may start with: `column 3`, a pile's name or a bare number, and then a colon.
#: Every part is optional, so this always matches.
LABEL = re.compile(
    rf"[\s,;|]*(?:{COLUMN_WORD}(?P<column>\d{{1,2}})\b"
    r"|(?P<pile>(?:free|draw|stock|waste|discard) (?:cells?|pile)|top card|ace piles"
    r"|(?:finished|completed) suits|[a-z]{2,})\b"
    r"|(?P<number>\d{1,2})(?=[\s,;|:.)]|$))?[.)]? ?(?P<colon>:)?",
    re.IGNORECASE,
)
#: A row or a part of the stock with its number, as in `row 3:` or `deal 2:`.
NUMBERED_LABEL = re.compile(
    r"[\s,;|]*(?P<pile>row|stock|deal|draw)[ _]?(?P<number>\d{1,2})(?:[.)]? ?:|[.)]|(?=[\s,;|]))",
    re.IGNORECASE,
)
#: Several words and a colon, as in `face up:`.
LABEL_OF_WORDS = re.compile(r"\s*(?P<pile>[a-z]+(?: [a-z]+)+) ?:", re.IGNORECASE)
#: Labels that may stand alone, over their cards.
HEADED_PILES = ("stock", "waste")
HEADING = re.compile(rf"(?:{COLUMN_WORD})?(\d{{1,2}})\b:?", re.IGNORECASE)
COMMENT = re.compile(r"(?:^|[\s,;])(?://|#(?!#)).*")
SEPARATORS = "\t,;|"
WORD = re.compile(rf"[^\s{SEPARATORS}]+")
#: What people write for a place with no card.
GAP = re.compile(r"[-_.=+:·]+|\(?(?:empty|none|gone)\)?|\[[-_]*\]|\([-_]*\)|<>", re.IGNORECASE)
#: The start of a title such as `FreeCell: game 617` or `12:30 on Monday`, which is no label.
TITLE_WITH_COLON = re.compile(r"\W*(?:freecell ?:|\d+:\d\d\b|:\S)", re.IGNORECASE)
BARE_RANK = re.compile(RANK_PATTERN, re.IGNORECASE)
BRACKETS = ("<>", "[]", "()")
#: What no card contains: three letters, four digits, or part of a date or a time.
PROSE = re.compile(r"[^\W\d_]{3}|\d{4}|\d[-/.:]\d")


class Kind(Enum):
    BLANK = auto()
    TITLE = auto()  # or any other text that is passed over
    HEADINGS = auto()  # 1 2 3 …, over columns that run down the page
    PILE = auto()  # labelled with a key, such as `stock:` or `pass:`
    COLUMN = auto()  # labelled as a column, such as `t1:` or a lone colon
    CARDS = auto()  # without a label, so either a column or a row


#: The kinds of text line that may hold a part of the tableau.
TABLEAU_KINDS = (Kind.COLUMN, Kind.CARDS)


class Word(NamedTuple):
    text: str
    #: How many characters come before it in its text line.
    offset: int
    #: How many separators come before it, which is its column in a spreadsheet.
    separators: int
    #: Whether it is a card without its suit, in a game of one suit.
    is_bare_rank: bool = False

    @property
    def end(self) -> int:
        return self.offset + len(self.text)

    @property
    def middle(self) -> float:
        return (self.offset + self.end) / 2

    @property
    def is_gap(self) -> bool:
        return bool(GAP.fullmatch(self.text))

    @property
    def is_bracketed(self) -> bool:
        return self.text[0] + self.text[-1] in BRACKETS

    @property
    def without_brackets(self) -> str:
        return self.text[1:-1] if self.is_bracketed else self.text


class TextLine(NamedTuple):
    #: For messages, as in `line 3`.
    where: str
    kind: Kind
    words: tuple[Word, ...] = ()
    #: A position's key, or a column's number.
    label: str = ""
    #: The number in a label such as `row 3:` or `3:`.
    number: int | None = None

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def cards(self) -> list[Word]:
        return [word for word in self.words if not word.is_gap]

    @property
    def is_prose(self) -> bool:
        return _is_prose(self.words)


class OneSuit(NamedTuple):
    """Says that the game has one suit, so that a rank alone is a card."""

    #: How many columns the game has. Exactly that many numbers in order are headings, not cards.
    columns: int


def lines_in_words(text_lines: Sequence[TextLine]) -> str:
    """`line 3`, or `lines 3 to 7`."""
    first, last = text_lines[0].where, text_lines[-1].where
    if first == last:
        return first
    return f"lines {first.removeprefix('line ')} to {last.removeprefix('line ')}"


def split_text_lines(text: str) -> list[str]:
    pieces = text.splitlines()
    not_blank = [piece for piece in pieces if piece.strip()]
    if len(not_blank) == 1:  # bars then stand for newlines, as in a position's repr
        return not_blank[0].strip("| ").split("|")
    return pieces


def tokenise(
    text: str, one_suit: OneSuit | None = None, keys: Sequence[str] = ()
) -> Iterator[TextLine]:
    """`keys` are those of the game's positions, which an unknown label may have meant."""
    for number, piece in enumerate(split_text_lines(text), 1):
        unquoted = piece.replace('"', "").replace("'", "")
        text_line = _classify(unquoted, f"line {number}", one_suit)
        if text_line.kind == Kind.PILE and text_line.label not in LABELS:
            known = [key for key in LABELS.values() if key in keys or not keys]
            raise unknown_name(
                f"pile on {text_line.where}", text_line.label, ("column 1", *dict.fromkeys(known))
            )
        yield text_line


def is_only_cards(text: str) -> bool:
    """Whether the text has no words but cards, ranks, gaps and the number of an item."""
    return all(
        word.is_gap or _is_card(word) or re.fullmatch(r"\W?(?:\d\d?|[a-z])\W?", word.text, re.I)
        for word in words_of(text.replace('"', ""))
    )


def words_of(text: str) -> tuple[Word, ...]:
    return tuple(_words(COMMENT.sub("", text), 0))


def _classify(with_comment: str, where: str, one_suit: OneSuit | None) -> TextLine:
    text = COMMENT.sub("", with_comment)
    words = tuple(_words(text, 0))
    if not words:
        # A comment is not blank, since a blank text line may be an empty column.
        return TextLine(where, Kind.BLANK if text == with_comment else Kind.TITLE)
    headings = _headings(text)
    if one_suit and (ranks := _as_ranks(words)):
        heads_every_column = headings != () and len(headings) == one_suit.columns
        if not heads_every_column:
            return TextLine(where, Kind.CARDS, ranks)
    if headings:
        return TextLine(where, Kind.HEADINGS, headings)
    return _numbered_pile(text, where, one_suit) or _by_label(text, words, where, one_suit)


def _numbered_pile(text: str, where: str, one_suit: OneSuit | None) -> TextLine | None:
    label = NUMBERED_LABEL.match(text)
    if not label:
        return None
    key = ROW if label["pile"].lower() == ROW else "stock"
    rest = tuple(_words(text, label.end()))
    if one_suit and key != ROW and label[0][-1].isdigit():  # in `stock 9 4 K`, the 9 is a card
        return None
    if one_suit:
        rest = _as_ranks(rest) or rest
    if not _could_be_value_of(key, rest):
        return None
    return TextLine(where, Kind.PILE, rest, key, int(label["number"]))


def _by_label(text: str, words: tuple[Word, ...], where: str, one_suit: OneSuit | None) -> TextLine:
    label = LABEL.match(text)
    assert label
    name, has_colon = label["pile"], bool(label["colon"])
    rest = tuple(_words(text, label.end()))
    key = LABELS.get(bare_name(name or ""))
    if one_suit and (key or not name):
        rest = _as_ranks(rest) or rest
    if name and name.lower() in HEADED_PILES and not rest:
        return TextLine(where, Kind.PILE, rest, name.lower())
    # Words after a label are an error to report, unless the label may be the start of a title.
    is_labelled = has_colon and not (_is_prose(rest) and TITLE_WITH_COLON.match(text))
    if key and (is_labelled or _could_be_value_of(key, rest)):
        return TextLine(where, Kind.PILE, rest, key)
    if name and has_colon and rest and all(map(_is_card, rest)):
        return TextLine(where, Kind.PILE, rest, name)

    if label["column"]:
        return TextLine(where, Kind.COLUMN, rest, label["column"], int(label["column"]))
    number = label["number"]
    is_empty_item = number and not rest and label[0].rstrip().endswith((".", ")"))
    if (is_labelled and not name) or is_empty_item:
        return TextLine(where, Kind.COLUMN, rest, number or "", int(number) if number else None)
    if _is_prose(words) or _is_divider(words):
        return TextLine(where, Kind.TITLE, words)
    if unknown := LABEL_OF_WORDS.match(text):
        return TextLine(where, Kind.PILE, tuple(_words(text, unknown.end())), unknown["pile"])
    if number and rest:  # an item of a numbered list
        return TextLine(where, Kind.CARDS, rest)
    return TextLine(where, Kind.CARDS, words)


def _words(text: str, start: int) -> Iterator[Word]:
    separators = 0
    counted_up_to = 0
    for match in WORD.finditer(text, start):
        offset = match.start()
        separators += sum(text.count(each, counted_up_to, offset) for each in SEPARATORS)
        counted_up_to = offset
        for part in split_cards(match[0]):
            yield Word(part, offset, separators)


def _as_ranks(words: tuple[Word, ...]) -> tuple[Word, ...]:
    """The words with the bare ranks among them marked. Empty if any word is no card and no gap."""
    marked = tuple(
        word._replace(is_bare_rank=bool(BARE_RANK.fullmatch(word.without_brackets)))
        for word in words
    )
    has_ranks = any(word.is_bare_rank for word in marked)
    return marked if has_ranks and all(word.is_gap or _is_card(word) for word in marked) else ()


def _headings(text: str) -> tuple[Word, ...]:
    """The numbers of the columns, if the text holds 1, 2, 3 and so on and no more. Else empty."""
    numbers = [int(number) for number in HEADING.findall(text)]
    counts_from_one = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    if not counts_from_one or WORD.search(HEADING.sub("", text)):
        return ()
    return tuple(word for word in _words(text, 0) if _ends_in_digit(word.text.rstrip(":")))


def _ends_in_digit(text: str) -> bool:
    return text != "" and text[-1].isdigit()


def _is_card(word: Word) -> bool:
    return word.is_bare_rank or looks_like_card(word.without_brackets.replace("-", ""))


def _is_prose(words: tuple[Word, ...]) -> bool:
    """Whether the words are a title or a remark, which is passed over.

    A column with a typing slip must not be passed over. So prose needs a real word or spaced-out
    letters, and fewer than half of its words may be cards.
    """
    words = tuple(word for word in words if not word.is_gap)
    has_real_word = any(PROSE.search(word.text) for word in words)
    is_spaced_out = len(words) > 2 and all(re.fullmatch("[A-Za-z]", word.text) for word in words)
    if not has_real_word and not is_spaced_out:
        return False
    cards = [word for word in words if _is_card(word)]
    return len(cards) < len(words) / 2


def _is_divider(words: tuple[Word, ...]) -> bool:
    """Whether the words only draw a stroke across the page, such as `-----`."""
    return all(re.fullmatch(r"[-=_+:*~`]{3,}", word.text) for word in words)


def _could_be_value_of(key: str, words: tuple[Word, ...]) -> bool:
    """Tells a label without a colon, as in `freecell KS`, from a title such as `FreeCell 617`."""
    if key in COUNT_KEYS or key in WORD_KEYS:
        return len(words) == 1
    return not _is_prose(words) and any(word.is_gap or _is_card(word) for word in words)
