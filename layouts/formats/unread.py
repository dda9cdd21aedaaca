"""Warns of the text lines of a board that were passed over, since they may have mattered."""

import re
from itertools import takewhile

from winnable.layouts.errors import quote
from winnable.layouts.formats.context import Context
from winnable.layouts.formats.phrases import HIDDEN, SUIT
from winnable.layouts.formats.tokenise import LABELS, Kind, TextLine
from winnable.layouts.text.english import counted, join_words
from winnable.layouts.text.normalise import bare_name
from winnable.layouts.text.parse_cards import SUIT_PATTERN

MOST_LINES_NAMED = 3
COUNT_OF_STOCK = re.compile(r"\b(?:redeals?|round|left|remaining)\b\W*\d", re.IGNORECASE)
#: What shows that a text line above the board is about its cards, and so is more than a title.
ABOUT_CARDS = re.compile(
    rf"(?<!\w)(?:(?:10|[2-9jqk]){SUIT_PATTERN}|{SUIT}|{HIDDEN}|left|remaining|completed|finished)"
    r"(?!\w)",
    re.IGNORECASE,
)
#: Headings over the tableau or the grid.
HEADINGS = ("tableau", "columns", "cascades", "piles", "board", "grid", "pyramid", "peaks")


def warn_of_unread_lines(text_lines: list[TextLine], context: Context) -> None:
    on_top = list(takewhile(lambda each: each.kind in (Kind.TITLE, Kind.BLANK), text_lines))
    others = []
    for index, text_line in enumerate(text_lines):
        if text_line.kind != Kind.TITLE or _says_nothing(text_line):
            continue
        if _names_a_rule(text_line, context):
            context.assumed.append(
                f"A board carries no rules, so {text_line.where} was not read. "
                "Give them in 'rules', or as in --rule draw=1."
            )
        elif COUNT_OF_STOCK.search(text_line.text):
            context.warn(
                f"The count on {text_line.where} was not read. A board gives its stock after "
                "'stock:', and the pass as in 'pass: 2'."
            )
        elif index >= len(on_top) or not _is_plain_title(text_line, context):
            others.append(f"{text_line.where} ({quote(text_line.text)})")
    if others:
        named, rest = others[:MOST_LINES_NAMED], others[MOST_LINES_NAMED:]
        named += [counted(len(rest), "more line")] if rest else []
        context.warn(f"Nothing was read from {join_words(named)}.")


def _says_nothing(text_line: TextLine) -> bool:
    """Whether it is a comment, a divider or a heading."""
    return re.sub(r"\W", "", text_line.text).lower() in ("", *HEADINGS)


def _names_a_rule(text_line: TextLine, context: Context) -> bool:
    """Whether it names one of the game's options, as `Draw 1` does."""
    names = set(map(bare_name, context.game.rules if context.game else ()))
    starts = [re.split("[:=0-9]", word.text)[0] for word in text_line.words]
    return not names.isdisjoint(map(bare_name, starts))


def _is_plain_title(text_line: TextLine, context: Context) -> bool:
    names = ("freecell", bare_name(context.game.about.name)) if context.game else ("freecell",)
    if bare_name(text_line.text).startswith(names):
        return True
    starts_with_pile = bare_name(text_line.words[0].text).rstrip(":") in LABELS
    return not starts_with_pile and not ABOUT_CARDS.search(text_line.text)
