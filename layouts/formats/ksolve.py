"""What only KSolve's files of deals have: reversed columns, and lines such as `Game: 37547`.

After `naloT:`, which is `Talon:` backwards, each column lists its cards as a player comes to see
them, the top one first. The stock is in its usual order.
"""

import re
from dataclasses import replace

from winnable.layouts.deals.numbers import KLONDIKE, DealNumber, read_deal_number
from winnable.layouts.errors import InputError
from winnable.layouts.formats.context import Context, cards_of
from winnable.layouts.formats.stock_lines import join_piles
from winnable.layouts.formats.tokenise import TABLEAU_KINDS, Kind, tokenise
from winnable.layouts.position import Position, read_position

#: KSolve's own sample has the second spelling.
REVERSED_LABEL = re.compile(r"^([ \t,;|\"]*)(?:nalot|nolat)\b", re.IGNORECASE | re.MULTILINE)
NUMBERED_DEAL = re.compile(
    r"^[ \t\"]*(?P<kind>game|ran):[ \t,;\"]*(?P<number>\d{1,10})[ \t,;\"]*$", re.I | re.MULTILINE
)


def read_reversed(text: str, context: Context) -> Position:
    text_lines = join_piles(tokenise(REVERSED_LABEL.sub(r"\1talon", text)), context)
    piles = [each for each in text_lines if each.kind == Kind.PILE]
    columns = [context.tokens(each) for each in text_lines if each.kind in TABLEAU_KINDS]
    if len(piles) != 1:
        raise InputError(
            "A board that starts with 'naloT:' is a fresh deal: the stock, and then only columns."
        )
    tableau = [cards_of(column)[::-1] for column in columns]
    position = read_position({"tableau": tableau, "stock": cards_of(context.tokens(piles[0]))})
    # If the heights are not those of a deal, the game's check asks for `face_down`, unless it finds
    # wrong cards first.
    is_as_dealt = context.is_as_dealt(columns) or not context.game
    face_down = tuple(len(column) - 1 for column in columns) if is_as_dealt else ()
    return replace(position, face_down=face_down)


def read_numbered(line: re.Match[str]) -> DealNumber:
    """The deal that a match of `NUMBERED_DEAL` names."""
    if line["kind"].lower() == "ran":
        raise InputError(
            f"KSolve's 'Ran: {line['number']}' depends on the compiler that built it. "
            "Give the board that it prints."
        )
    return read_deal_number(f"klondike-solver:{line['number']}")


def numbered_lines(text: str, context: Context) -> list[re.Match[str]]:
    """The lines such as `Game: 37547`. In any other game than Klondike they are only titles."""
    is_klondike = context.game is not None and KLONDIKE.matches(context.game)
    return list(NUMBERED_DEAL.finditer(text)) if is_klondike else []
