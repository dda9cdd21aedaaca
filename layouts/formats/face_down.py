"""Which cards of a board lie face down. A wrong guess would let hidden cards move as a run."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from itertools import pairwise, takewhile

from winnable.layouts.cards import UNKNOWN
from winnable.layouts.errors import InputError, WrongCardsError, quote
from winnable.layouts.formats.context import Columns, Context, Token
from winnable.layouts.position import Position
from winnable.layouts.text.english import join_words


class Author(Enum):
    PERSON = auto()
    #: The text has the labels that programs write and people seldom do.
    LIKELY_A_PROGRAM = auto()
    PROGRAM = auto()


def count_face_down(
    position: Position, columns: Columns, context: Context, author: Author
) -> Position:
    """The position with its `face_down` filled in.

    The user's answer counts first, and then the marks on the cards. If no card is marked, a
    program means that none is face down, but a person may just not have thought of it. Such a
    board is taken for a fresh deal if it has that shape. Otherwise the error asks the user.

    A text that only looks like a program's may be a person's, so its shape counts first.
    """
    all_but_top = replace(position, face_down=tuple(max(len(column) - 1, 0) for column in columns))
    answer = context.answers.face_down
    if answer == "all-but-top":
        return all_but_top
    if answer == "lower-case":
        return _with_face_down(position, columns, lambda token: token.has_lower_case_suit)
    if answer == "none":
        return _with_face_down(position, columns, lambda _token: False)
    is_marked = any(token.is_marked for column in columns for token in column)
    if not is_marked and context.game and not context.fresh_deal.face_down:
        return position
    as_marked = _with_face_down(position, columns, lambda token: token.is_marked)
    if is_marked or not context.game:
        return as_marked
    if author is Author.PROGRAM and _is_valid(as_marked, context):
        return as_marked
    if context.is_as_dealt(columns) and _talon_size(position) == _talon_size(context.fresh_deal):
        as_dealt = replace(position, face_down=context.dealt_shapes[tuple(map(len, columns))])
        if as_dealt == all_but_top:
            note = "All but the top card of each column lie face down, as dealt."
        else:
            note = f"The columns have {join_words(as_dealt.face_down)} cards face down, as dealt."
        if as_dealt != as_marked:
            context.assumed.append(note)
        return as_dealt
    if author is Author.LIKELY_A_PROGRAM and _is_valid(as_marked, context):
        if not any(as_marked.face_down) and not _is_all_built(columns, context):
            context.assumed.append("No card is marked face down, so all lie face up.")
        return as_marked
    covered = [column[0] for column in columns if len(column) > 1]
    if not covered or any(as_marked.face_down) or len(columns) != len(context.heights):
        return as_marked
    _is_valid(all_but_top, context)  # raises if the cards are wrong, which is the likelier slip
    example = covered[0]
    raise InputError(
        f"No card is marked face down, so {quote(example.text)} on {example.where} may lie either "
        f"way. Write face-down cards as <{example.card}>, or give board_face_down=none, "
        "all-but-top or lower-case."
    )


def _with_face_down(
    position: Position, columns: Columns, is_down: Callable[[Token], bool]
) -> Position:
    """Counts the cards at the start of each column that are `is_down` or unknown."""
    counts = []
    for column in columns:
        count = len(list(takewhile(lambda token: is_down(token) or token.card == UNKNOWN, column)))
        if stray := next(filter(is_down, column[count:]), None):
            raise InputError(
                f"On {stray.where}, {quote(stray.text)} is face down but lies on a face-up card: "
                "a column starts with its most buried card."
            )
        if column and count == len(column) and not is_down(column[-1]):
            count -= 1  # an unknown card on top lies face up, unless it is marked
        counts.append(count)
    return replace(position, face_down=tuple(counts))


def _is_all_built(columns: Columns, context: Context) -> bool:
    """Whether each card could have been built on the one under it, as face-up cards mostly are."""
    parents = context.form.tableau.parents if context.form else {}
    return all(
        lower.card in parents.get(upper.card, (lower.card,))
        for column in columns
        for lower, upper in pairwise(column)
    )


def _is_valid(position: Position, context: Context) -> bool:
    """Whether the game accepts the position. `WrongCardsError` is raised, not caught."""
    assert context.game
    try:
        context.game.check(position)
    except WrongCardsError:
        raise
    except InputError:
        return False
    return True


def _talon_size(position: Position) -> int:
    return len(position.stock) + len(position.waste)
