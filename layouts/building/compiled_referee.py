"""Gives the normal form to the compiled referee, which replays wins quickly.

The compiled referee is in native/referee/, and can only confirm a win. A line that it does not
confirm goes to `referee.py`, which is the authority, and so does every line of a game with a rule
that it lacks. Neither referee shares any code or numbering with the kernel.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from winnable.layouts import _native
from winnable.layouts._native import Kind
from winnable.layouts.building.routes import name_of_foundations, routes_of
from winnable.layouts.cards import CARDS, NO_CARD, Card
from winnable.layouts.moves import CELL, RESERVE, STOCK, WASTE, Move, column_name, place_name
from winnable.layouts.rules.form import (
    Acceptance,
    Draw,
    Exposure,
    Form,
    Group,
    Guard,
    Recycle,
    Refill,
    Relation,
    RemovePair,
    RemoveSuits,
    Transfer,
)

CARD_NUMBERS = {card: number for number, card in enumerate([*CARDS.values(), NO_CARD])}
#: The groups that count as one pile, in the order of `PileNumber` in native/referee/rules.hpp.
SINGLE_GROUPS = (Group.STOCK, Group.WASTE, Group.RESERVE, Group.CELLS, Group.FOUNDATIONS)
#: What the compiled referee can play. Any new mechanism is left to Python until it is added.
MECHANISMS = (Transfer, RemovePair, Draw, Recycle, Refill, RemoveSuits)
FOUNDATION_KINDS = {
    Acceptance.NEXT_CARD: Kind.FOUNDATION_TOPS,
    Acceptance.WHOLE_SUIT: Kind.WHOLE_SUITS,
    Acceptance.PAIR: Kind.SQUARED_PILE,  # It stays empty, since pairs are thrown away.
}
RESERVE_KINDS = {Exposure.ALL: Kind.OPEN_RESERVE, Exposure.TOP: Kind.SQUARED_PILE}


@lru_cache(maxsize=256)
def compiled_referee(form: Form) -> _native.Referee | None:
    """The game's compiled referee, or None if it has a rule that only the Python referee plays."""
    if not _can_play(form):
        return None
    groups = _groups_of_piles(form)
    pile_numbers = _pile_numbers(form)
    rules = _native.Rules(
        piles=[_pile_rules(form, groups, number) for number in range(len(groups))],
        transfers=_transfers(form, pile_numbers, len(groups)),
        parents=_relation(form.tableau.parents),
        carriers=_relation(form.tableau.carriers),
        space_fillers=_card_set(form.tableau.space_fillers),
        cards_below=[
            _numbers(form.foundations.cards_below.get(card, ())) for card in CARDS.values()
        ],
        whole_suits=list(_whole_suits(form)),
        removes_suits_at_once=form.removes_suits_at_once,
        draw=_draw(form.draw, groups) if form.draw else None,
        passes=form.passes,
        pairs=_pairs(form.remove_pair) if form.remove_pair else None,
    )
    card_numbers = {card: CARD_NUMBERS[card] for card in form.pack.cards}
    return _native.Referee(rules, card_numbers, pile_numbers, Move, NO_CARD)


def _can_play(form: Form) -> bool:
    guarded: list[Transfer | Draw] = [*form.transfers, *filter(None, [form.draw])]
    conditions = {guard.condition.name for action in guarded for guard in action.guards}
    extents = {transfer.extent.name for transfer in form.transfers}
    return (
        all(type(mechanism) in MECHANISMS for mechanism in (*form.actions, *form.triggers))
        and conditions <= _native.Condition.__members__.keys()
        and extents <= _native.Extent.__members__.keys()
        and form.foundations.acceptance in FOUNDATION_KINDS
        and not form.foundations.are_numbered
    )


def _groups_of_piles(form: Form) -> list[Group]:
    """The group of each pile, by the pile's number."""
    places = len(form.grid.covers) if form.grid else 0
    return [*SINGLE_GROUPS, *[Group.TABLEAU] * form.tableau.columns, *[Group.GRID] * places]


def _pile_numbers(form: Form) -> dict[str, int]:
    """Each pile's number, by its name in moves. A foundation called the waste takes that name."""
    names = [STOCK, WASTE, RESERVE, CELL, name_of_foundations(form)]
    names += map(column_name, range(form.tableau.columns))
    names += map(place_name, range(len(form.grid.covers) if form.grid else 0))
    return {name: number for number, name in enumerate(names)}


def _pile_rules(form: Form, groups: list[Group], number: int) -> _native.PileRules:
    group = groups[number]
    capacities = {
        Group.TABLEAU: form.tableau.capacity,
        Group.CELLS: form.cells.count if form.cells else 0,
    }
    covers = []
    if form.grid and group is Group.GRID:
        first_place = groups.index(Group.GRID)
        covers = [first_place + place for place in form.grid.covers[number - first_place]]
    refills = [each for each in form.triggers if isinstance(each, Refill) and each.group is group]
    return _native.PileRules(
        kind=_kind(form, group),
        capacity=capacities.get(group),
        may_remain=_card_set(form.goal.may_remain.get(group, ())),
        covers=covers,
        refill_sources=[groups.index(source) for refill in refills for source in refill.sources],
        gives_pairs=form.remove_pair is not None and group in form.remove_pair.sources,
    )


def _kind(form: Form, group: Group) -> Kind:
    match group:
        case Group.TABLEAU:
            return Kind.COLUMN
        case Group.GRID:
            return Kind.GRID_PLACE
        case Group.STOCK:
            return Kind.STOCK
        case Group.CELLS:
            return Kind.FREE_CELLS
        case Group.RESERVE if form.reserve:
            return RESERVE_KINDS[form.reserve.exposure]
        case Group.FOUNDATIONS if form.foundations.are_called_waste:
            return Kind.WASTE_FOUNDATION
        case Group.FOUNDATIONS:
            return FOUNDATION_KINDS[form.foundations.acceptance]
    return Kind.SQUARED_PILE


def _transfers(
    form: Form, pile_numbers: dict[str, int], piles: int
) -> list[list[_native.Transfer | None]]:
    compiled = {
        id(each): _native.Transfer(_native.Extent[each.extent.name], _conditions(each.guards))
        for each in form.transfers
    }
    table: list[list[_native.Transfer | None]] = [[None] * piles for _ in range(piles)]
    for source, transfers in routes_of(form).items():
        for target, transfer in transfers.items():
            table[pile_numbers[source]][pile_numbers[target]] = compiled[id(transfer)]
    return table


def _draw(draw: Draw, groups: list[Group]) -> _native.Draw:
    targets = [number for number, group in enumerate(groups) if group is draw.target]
    return _native.Draw(targets, draw.cards, _conditions(draw.guards))


def _pairs(action: RemovePair) -> _native.Pairs:
    return _native.Pairs(_relation(action.partners), action.overlap)


def _whole_suits(form: Form) -> Iterator[list[int]]:
    for suit in {card.suit for card in form.pack.cards}:
        yield _numbers(CARDS[rank + suit] for rank in reversed(form.pack.order))


def _conditions(guards: Iterable[Guard]) -> list[_native.Condition]:
    return [_native.Condition[guard.condition.name] for guard in guards]


def _relation(relation: Relation) -> list[int]:
    return [_card_set(relation.get(card, ())) for card in CARDS.values()]


def _card_set(cards: Iterable[Card]) -> int:
    return sum(1 << number for number in _numbers(cards))


def _numbers(cards: Iterable[Card]) -> list[int]:
    return [CARD_NUMBERS[card] for card in cards]
