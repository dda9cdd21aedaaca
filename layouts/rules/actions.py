"""Compiles what a rule file lets a player do, and what then happens by itself."""

from collections.abc import Iterator

from winnable.layouts.rules.form import (
    Action,
    Condition,
    Draw,
    Extent,
    FixDirection,
    Foundations,
    Gather,
    GatherOrder,
    Group,
    Guard,
    Pack,
    Piles,
    Recycle,
    Refill,
    RemovePair,
    RemoveSuits,
    SetAside,
    Transfer,
    Trigger,
    Unlock,
)
from winnable.layouts.rules.schema import GatherRules, RuleFile

Guards = tuple[Guard, ...]

EXTENTS_BETWEEN_COLUMNS: dict[bool | str, Extent] = {
    "whole": Extent.WHOLE_COLUMN,
    "top-or-whole": Extent.ONE_CARD_OR_WHOLE_COLUMN,
    "longest": Extent.LONGEST_RUN,
}
DRAW_TARGETS = {"waste": Group.WASTE, "columns": Group.TABLEAU, "foundation": Group.FOUNDATIONS}
DRAW_GUARDS: dict[str, Guards] = {
    "any": (),
    "stuck": (Guard(Condition.NO_FOUNDATION_MOVE),),
    "placed": (Guard(Condition.WASTE_IS_EMPTY),),
    "no-move": (Guard(Condition.NO_MOVE),),
}
#: With "at-once" a suit leaves by a trigger, and by no transfer.
EXTENTS_OF_WHOLE_SUITS = {"alone": Extent.WHOLE_COLUMN, "by-choice": Extent.ANY_RUN}
GATHER_ORDERS = {
    "bottom-up": GatherOrder.BOTTOM_UP,
    "top-down": GatherOrder.TOP_DOWN,
    "shuffled": GatherOrder.SHUFFLED,
}
REFILL_SOURCES = {"reserve": (Group.RESERVE,), "waste": (Group.WASTE, Group.STOCK)}


def compile_actions(file: RuleFile, pack: Pack, foundations: Foundations) -> Iterator[Action]:
    for sources, guards in _sources(file):
        yield from _to_foundations(file, foundations, sources, guards)
        if sources.group is not Group.TABLEAU or file.tableau.between_columns:
            yield _to_columns(file, sources, guards)
        if file.cells and sources.group is not Group.CELLS:
            yield Transfer(sources, Piles(Group.CELLS), Extent.ONE_CARD, guards)
    if file.grid:
        yield from _to_foundations(file, foundations, Piles(Group.GRID), ())
    if file.foundations.build == "pairs":
        yield _remove_pair(file, pack)
    if file.foundations.returns:
        yield from _returns(file, foundations)

    if (stock := file.stock) and stock.to != "nowhere":
        cards = stock.draw if stock.to == "waste" else 1
        space_guards = () if stock.with_space else (Guard(Condition.NO_COLUMN_IS_EMPTY),)
        yield Draw(DRAW_TARGETS[stock.to], cards, DRAW_GUARDS[stock.when] + space_guards)
        if stock.to == "waste":
            yield Recycle(stock.passes)
    if file.gather:
        yield _gather(file, file.gather)


def compile_triggers(file: RuleFile, direction: str) -> Iterator[Trigger]:
    if file.tableau.refill:
        yield Refill(Group.TABLEAU, REFILL_SOURCES[file.tableau.refill])
    if file.reserve and file.reserve.refill:
        yield Refill(Group.RESERVE, REFILL_SOURCES["waste"])
    if file.stock and file.stock.aside:
        yield SetAside(file.stock.aside, (Guard(Condition.A_REDEAL_IS_LEFT),))
    if file.locked_cards:
        yield Unlock(file.locked_cards)
    if file.foundations.build == "up-or-down" and not direction:
        yield FixDirection()
    if file.foundations.leaves == "at-once":
        yield RemoveSuits()


def _gather(file: RuleFile, rules: GatherRules) -> Gather:
    is_by_rows = file.deal.by == "rows" and not rules.closes_up
    return Gather(
        passes=None if rules.redeals is None else rules.redeals + 1,
        order=GATHER_ORDERS[rules.order],
        column_height=None if is_by_rows else max(*file.tableau.heights, 1),
        closes_up=rules.closes_up,
        guards=DRAW_GUARDS[rules.when],
    )


def _remove_pair(file: RuleFile, pack: Pack) -> RemovePair:
    """Partners add up to the highest rank, so a card of that rank has none."""
    sources = [Group.TABLEAU, Group.GRID, Group.WASTE]
    if file.stock and file.stock.top_in_play:
        sources.append(Group.STOCK)
    heights = {card: pack.height_of(card) for card in pack.cards}
    partners = {
        card: frozenset(other for other in heights if heights[other] == pack.ranks - height)
        - {card}
        for card, height in heights.items()
    }
    return RemovePair(tuple(sources), partners, file.foundations.overlap)


def _sources(file: RuleFile) -> Iterator[tuple[Piles, Guards]]:
    """The piles in play, each with what must hold for any card to leave it."""
    yield Piles(Group.TABLEAU, frozenset(range(file.tableau.columns))), ()
    if file.stock and file.stock.to == "waste":
        yield Piles(Group.WASTE), ()
    if file.reserve:
        is_secret = file.reserve.kind == "secret"
        yield Piles(Group.RESERVE), (Guard(Condition.STOCK_IS_EMPTY),) if is_secret else ()
    if file.cells:
        lock = Guard(Condition.A_COLUMN_IS_EMPTY, _indices(file.tableau.closed))
        yield Piles(Group.CELLS), (lock,) if file.cells.locked else ()


def _to_columns(file: RuleFile, sources: Piles, guards: Guards) -> Transfer:
    rules = file.tableau
    targets = Piles(Group.TABLEAU, frozenset(range(rules.columns)) - _indices(rules.closed))
    if rules.spaces == "waste" and sources.group is not Group.WASTE:
        guards += (Guard(Condition.TARGET_IS_NOT_EMPTY),)
    extent = Extent.ONE_CARD
    if sources.group is Group.TABLEAU:
        extent = EXTENTS_BETWEEN_COLUMNS.get(rules.groups, Extent.ANY_RUN)
    return Transfer(sources, targets, extent, guards)


def _returns(file: RuleFile, foundations: Foundations) -> Iterator[Transfer]:
    numbers = range(foundations.count if foundations.are_numbered else 1)
    sources = Piles(Group.FOUNDATIONS, frozenset(numbers))
    yield _to_columns(file, sources, ())
    if file.foundations.returns != "anywhere":
        return
    if file.cells:
        yield Transfer(sources, Piles(Group.CELLS), Extent.ONE_CARD, ())
    if foundations.are_numbered:  # Otherwise such a move would not change the position.
        yield Transfer(sources, sources, Extent.ONE_CARD, ())


def _to_foundations(
    file: RuleFile, foundations: Foundations, sources: Piles, guards: Guards
) -> Iterator[Transfer]:
    if file.foundations.build == "whole-suit":
        extent = EXTENTS_OF_WHOLE_SUITS.get(file.foundations.leaves)
        if extent and sources.group is Group.TABLEAU:
            yield Transfer(sources, Piles(Group.FOUNDATIONS), extent, guards)
        return
    if file.foundations.build == "pairs":
        return
    if not foundations.are_numbered:
        yield Transfer(sources, Piles(Group.FOUNDATIONS), Extent.ONE_CARD, guards)
        return

    listed = [pile for pile in file.foundations.piles for _suit in pile.suits]
    for number in range(foundations.count):
        target = Piles(Group.FOUNDATIONS, frozenset({number}))
        feeders = listed[number].first_pass_from if listed else None
        if feeders is None:
            yield Transfer(sources, target, Extent.ONE_CARD, guards)
            continue
        early: frozenset[int] = frozenset()
        if sources.group is Group.TABLEAU:
            early = _indices(feeders)
            yield Transfer(Piles(Group.TABLEAU, early), target, Extent.ONE_CARD, guards)
        late = Piles(sources.group, sources.numbers - early)
        waits = Guard(Condition.FIRST_PASS_IS_OVER)
        yield Transfer(late, target, Extent.ONE_CARD, (*guards, waits))


def _indices(column_numbers: tuple[int, ...]) -> frozenset[int]:
    """A rule file counts columns from 1, and the normal form from 0."""
    return frozenset(number - 1 for number in column_numbers)
