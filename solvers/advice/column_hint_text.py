"""The words of a hint in games that are about sorting the columns, such as Spider and Yukon."""

from collections.abc import Sequence
from itertools import takewhile

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.cards import SUIT_NAMES, Pile
from winnable.layouts.moves import DRAW, FOUNDATION, Move, pile_index
from winnable.layouts.position import Position
from winnable.layouts.rules.form import Acceptance, Extent, Form, Group
from winnable.layouts.text.describe import move_in_words, pile_in_words
from winnable.layouts.text.english import counted, join_words


def applies_to(form: Form) -> bool:
    """Whether unsorted piles move, or a finished suit leaves from wherever it lies."""
    suit_moves_off = any(
        transfer.targets.group is Group.FOUNDATIONS and transfer.extent is Extent.ANY_RUN
        for transfer in form.transfers
    )
    return form.removes_suits_at_once or suit_moves_off or _piles_move(form)


def is_deal(form: Form, move: Move) -> bool:
    return move == DRAW and form.deals_to_columns and applies_to(form)


def deal_sentence(position: Position) -> str:
    cards, columns = len(position.stock), len(position.tableau)
    if cards >= columns:
        return f"Deal {'a new' if cards > columns else 'the last'} row from the stock."
    return f"Deal the last {counted(cards, 'card') if cards > 1 else 'card'} from the stock."


def order(form: Form, position: Position, move: Move) -> str:
    """What to do. The cards that go along are counted where they need not be a run."""
    cards = _moving_cards(position, move)
    if move.to == FOUNDATION and len(cards) > 1:
        return f"Remove the finished {SUIT_NAMES[cards[0].suit]} from {pile_in_words(move.from_)}"
    words = f"Move the {move_in_words(move)}"
    if len(cards) < 2 or not _piles_move(form):
        return words
    return f"{words}, with the {counted(len(cards) - 1, 'card') if cards[2:] else 'card'} on it"


def purpose(game: BuildingGame, position: Position, line: Sequence[Move]) -> str | None:
    """What the line's first move achieves, if it is one from a column that does not win."""
    move, form = line[0], game.form_at(position)
    after = game.play(position, [move])
    if not move.from_.startswith("t") or game.is_won(after):
        return None
    gains = (
        _gain_at_target(form, position, line),
        _gain_at_source(position, after, line),
    )
    return join_words(filter(None, gains))


def _gain_at_target(form: Form, before: Position, line: Sequence[Move]) -> str | None:
    move = line[0]
    if not move.to.startswith("t") or form.foundations.acceptance is not Acceptance.WHOLE_SUIT:
        return None
    cards, index = _moving_cards(before, move), pile_index(move.to)
    column, face_down = list(before.columns_with_face_down())[index]
    if not column:
        opens_another = cards == before.tableau[pile_index(move.from_)]
        is_filling = not opens_another and _is_for_the_deal(form, line)
        return "fills a space before the deal" if is_filling else None
    run = _run_in_suit(form, column[face_down:] + cards)
    if run <= len(cards):
        return None
    suit = SUIT_NAMES[cards[0].suit]
    return f"finishes the {suit}" if run == form.pack.ranks else f"makes a run of {run} {suit}"


def _gain_at_source(before: Position, after: Position, line: Sequence[Move]) -> str:
    source = line[0].from_
    index = pile_index(source)
    if not after.tableau[index]:
        return f"empties {pile_in_words(source)}"
    card = after.tableau[index][-1].pretty
    if before.face_down[index : index + 1] != after.face_down[index : index + 1]:
        return f"turns up the {card}"
    if line[1:] and line[1].card and line[1].to == source:
        return f"uncovers the {card} for the {line[1].card.pretty}"
    return f"uncovers the {card}"


def _piles_move(form: Form) -> bool:
    """Whether a card takes along cards that are not built on it."""
    tableau = form.tableau
    return any(carriers - tableau.parents[card] for card, carriers in tableau.carriers.items())


def _moving_cards(position: Position, move: Move) -> Pile:
    assert move.card
    if not move.from_.startswith("t"):
        return (move.card,)
    column = position.tableau[pile_index(move.from_)]
    # A move names the upper of two like cards.
    return column[-1 - column[::-1].index(move.card) :]


def _run_in_suit(form: Form, cards: Pile) -> int:
    """How many of the top cards go down in one suit."""
    height_of, run = form.pack.height_of, 1
    for under in reversed(cards[:-1]):
        if under.suit != cards[-1].suit or height_of(under) != height_of(cards[-1]) + run:
            break
        run += 1
    return run


def _is_for_the_deal(form: Form, line: Sequence[Move]) -> bool:
    """Whether a space bars the deal, and the line deals without touching this one again."""
    if not form.space_bars_draw:
        return False
    before_deal = takewhile(lambda move: move != DRAW, line[1:])
    return DRAW in line and all(line[0].to not in (move.from_, move.to) for move in before_deal)
