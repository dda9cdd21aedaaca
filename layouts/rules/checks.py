"""Reads a rule file's data, and refuses rules that do not fit together."""

from collections import Counter
from collections.abc import Container, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any, cast

from winnable.layouts.cards import SUITS
from winnable.layouts.errors import InputError, quote
from winnable.layouts.rules.counting import cards_for_stock, copies_of_each_card, pack_of, ranks_of
from winnable.layouts.rules.faults import at_key, fault, reworded
from winnable.layouts.rules.options import OptionValue, read_options
from winnable.layouts.rules.schema import ANY_SUIT, MOST_FOUNDATIONS, RuleFile, RuleOption
from winnable.layouts.text.english import join_words

if TYPE_CHECKING:
    from pydantic import ValidationError

SECTIONS = (
    "pack", "tableau", "grid", "deal", "stock", "gather", "reserve", "cells", "foundations",
)  # fmt: skip
#: The kinds of foundation with which cards are only cleared away, singly or in pairs.
REMOVING_BUILDS = ("neighbours", "cycle", "pairs")
#: The keys that only some kinds of foundation have, each with those kinds.
KEYS_OF_BUILDS = {
    "pack.suits": ("whole-suit",),
    "foundations.leaves": ("whole-suit",),
    "foundations.is_waste": ("neighbours",),
    "foundations.overlap": ("pairs",),
    "stock.top_in_play": ("pairs",),
    "stock.may_remain": REMOVING_BUILDS,
}


def read_rule_file(data: object) -> RuleFile:
    try:
        file = RuleFile.model_validate(data)
    except ValueError as invalid:  # pydantic's, which is not imported unless it is raised
        raise reworded(cast("ValidationError", invalid)) from None
    _check_tableau(file)
    _check_foundations(file)
    _check_keys_of_builds(file)
    _check_grid_and_pairs(file)
    _check_deal(file)
    _check_refills(file)
    _check_stock(file)
    _check_gather(file)
    _check_options(file)
    _check_presets(file)
    return file


def option_values(file: RuleFile) -> dict[str, OptionValue]:
    return {
        name: each.choice_for(attrgetter(each.sets)(file)) for name, each in file.options.items()
    }


def changed(file: RuleFile, changes: Mapping[str, Any]) -> RuleFile:
    """A copy with the values at some keys, such as `stock.draw`, replaced."""
    data = file.model_dump()
    for path, value in changes.items():
        section, key = path.split(".")
        data[section][key] = value
    drop_keys_of_other_builds(data, keep=changes)
    return read_rule_file(data)


def drop_keys_of_other_builds(data: dict[str, Any], keep: Container[str]) -> None:
    """Removes the keys that only another kind of foundation has, except for those in `keep`."""
    build = (data.get("foundations") or {}).get("build", "up")
    for path, builds in KEYS_OF_BUILDS.items():
        section, key = path.split(".")
        if build not in builds and path not in keep and data.get(section):
            data[section].pop(key, None)


def _check_tableau(file: RuleFile) -> None:
    tableau, cells = file.tableau, file.cells
    if len(ranks_of(file)) < 2:
        raise fault("pack.without", "must leave at least two ranks in the pack")
    if len(tableau.heights) != tableau.columns:
        raise fault("tableau.cards", "needs a number for each column")
    if tableau.face_down and len(tableau.face_down) != tableau.columns:
        raise fault("tableau.hidden", "needs a number for each column")
    hidden_and_dealt = zip(tableau.face_down, tableau.heights, strict=False)
    if any(hidden > 0 and hidden >= height for hidden, height in hidden_and_dealt):
        raise fault("tableau.hidden", "must leave the top card of each column face up")
    if any(number > tableau.columns for number in tableau.closed):
        raise fault("tableau.closed", "names a column that the game does not have")
    if tableau.refill == "reserve" and not _has_reserve(file, "pile"):
        raise fault("tableau.refill", 'needs a reserve whose kind is "pile"')
    if cells and cells.dealt > cells.count:
        raise fault("cells.dealt", "must not be more than cells.count")
    if cells and cells.locked and not tableau.closed:
        raise fault("cells.locked", "needs at least one column in tableau.closed")


def _has_reserve(file: RuleFile, kind: str) -> bool:
    return file.reserve is not None and file.reserve.kind == kind


def _check_foundations(file: RuleFile) -> None:
    rules, ranks = file.foundations, ranks_of(file)
    go_up = rules.build == "up" and not rules.piles
    is_locked = _has_reserve(file, "locked")
    if rules.base_rank and rules.base_rank not in ranks:
        raise fault("foundations.base", "is not in the pack")
    are_listed_by_suit = bool(rules.piles) and ANY_SUIT not in rules.piles[0].suits
    if rules.returns and (is_locked or not (go_up or are_listed_by_suit)):
        raise fault(
            "foundations.returns",
            "needs foundations that go up or are listed with their suits, and no locked reserve",
        )
    if rules.build == "cycle" and sorted(rules.cycle) != sorted(ranks):
        raise fault("foundations.cycle", "must hold each rank once")
    if rules.build in ("neighbours", "cycle") and not rules.starts_with_one_card:
        raise fault("foundations.base", 'must be a card or "dealt"')
    if rules.build == "up-or-down":
        if not rules.started or len(ranks) < 3 or file.pack.copies > 1:
            raise fault(
                "foundations.started",
                'must be true for "up-or-down" foundations, which also need a single pack of '
                "three ranks or more",
            )
    elif rules.started and not go_up:
        raise fault("foundations.started", "is only for foundations that go up")
    if rules.base and (rules.piles or rules.build in ("whole-suit", "discard", "pairs")):
        raise fault(
            "foundations.base",
            'cannot be used with listed, "whole-suit", "discard" or "pairs" foundations',
        )
    if rules.build == "discard" and (file.reserve or file.cells or not file.tableau.columns):
        raise fault(
            "foundations.build",
            'can be "discard" only in a game with columns, and with no reserve or cells',
        )
    if is_locked and (not go_up or file.locked_cards >= len(SUITS) * file.pack.copies):
        raise fault(
            "reserve.kind",
            'can be "locked" only if the foundations go up, and there are more of them than '
            "cards in the reserve",
        )
    if rules.piles:
        _check_listed_foundations(file)


def _check_keys_of_builds(file: RuleFile) -> None:
    for path, builds in KEYS_OF_BUILDS.items():
        section, key = path.split(".")
        rules = getattr(file, section)
        is_set = rules and getattr(rules, key) != type(rules).model_fields[key].default
        if is_set and file.foundations.build not in builds:
            kinds = join_words((f'"{build}"' for build in builds), "or")
            raise fault(path, f"needs foundations.build to be {kinds}")
    if file.foundations.is_waste and not (file.stock and file.stock.to == "foundation"):
        raise fault("foundations.is_waste", "needs a stock that is drawn to the foundation")


def _check_grid_and_pairs(file: RuleFile) -> None:
    if file.grid and file.foundations.build not in REMOVING_BUILDS:
        raise fault("grid", 'needs foundations.build to be "neighbours", "cycle" or "pairs"')
    if not file.grid and file.foundations.build != "pairs":
        return
    key = "grid" if file.grid else "foundations.build"
    if file.pack.copies > 1:  # With two packs, a card would not say which place a move means.
        raise fault(key, "needs a single pack")
    if file.reserve or file.cells or file.gather or file.tableau.refill:
        raise fault(key, "cannot be combined with a reserve, cells, gather or tableau.refill")


def _check_listed_foundations(file: RuleFile) -> None:
    piles, stock = file.foundations.piles, file.stock
    suits = "".join(pile.suits for pile in piles)
    ignore_suit = ANY_SUIT in suits
    if file.foundations.build != "up":
        raise fault("foundations.build", "must be left out when foundations.piles is given")
    if len(suits) > MOST_FOUNDATIONS:
        raise fault("foundations.piles", f"lists more than {MOST_FOUNDATIONS} foundations")
    if ignore_suit and set(suits) != {ANY_SUIT}:
        raise fault("foundations.piles", "must use * for every foundation or for none")
    for pile in piles:
        if len(set(pile.ranks)) < len(pile.ranks) or len(pile.ranks) < pile.started:
            raise fault(
                "foundations.piles",
                "repeats a rank in one foundation, or starts one with more cards than it takes",
            )
        if any(number > file.tableau.columns for number in pile.first_pass_from or ()):
            raise fault("foundations.piles", "names a column that the game does not have")

    if any(pile.first_pass_from is not None for pile in piles):
        if file.gather and file.gather.redeals is None:
            raise fault("gather.redeals", "is needed if first_pass_from is given")
        if stock and stock.to == "waste" and stock.passes is None and not file.gather:
            raise fault("stock.passes", "is needed if first_pass_from is given")
    taken = Counter(rank + suit for pile in piles for suit in pile.suits for rank in pile.ranks)
    in_pack = Counter(card[0] + ANY_SUIT if ignore_suit else card for card in pack_of(file))
    if taken != in_pack:
        raise fault("foundations.piles", "must together take each card of the pack exactly once")


def _check_deal(file: RuleFile) -> None:
    if file.deal.buried and not (file.foundations.started and file.foundations.build == "up"):
        raise fault("deal.buried", "needs foundations that go up, and foundations.started")
    if not file.deal.splits_at_kings:
        left = cards_for_stock(file)
        if left < 0:
            raise fault("tableau.cards", f"deals {-left} cards more than the pack has")
        if left > 0 and not file.stock:
            raise fault("stock", f"is needed for the {left} cards that are not dealt")
        return
    if file.tableau.columns != len(SUITS) * file.pack.copies + 1:
        raise fault(
            "tableau.columns", "must be one more than the number of kings, for a deal by kings"
        )
    foundations = file.foundations
    starts_foundations = foundations.base or foundations.started or foundations.piles
    deals_elsewhere = file.stock or file.grid or file.reserve or (file.cells and file.cells.dealt)
    if starts_foundations or deals_elsewhere or file.tableau.hidden:
        raise fault(
            "deal.by",
            "can split the pack at the kings only if every card is dealt face up to a column",
        )


def _check_refills(file: RuleFile) -> None:
    refills_reserve = file.reserve is not None and file.reserve.refill
    can_refill = file.stock is not None and file.stock.to in ("waste", "nowhere")
    if (refills_reserve or file.tableau.refill == "waste") and not can_refill:
        raise fault("stock", 'is needed for a refill, with stock.to as "waste" or "nowhere"')
    if refills_reserve and not _has_reserve(file, "open"):
        raise fault("reserve.refill", "needs an open reserve")


def _check_stock(file: RuleFile) -> None:
    stock, build = file.stock, file.foundations.build
    if not stock:
        return
    if stock.to == "columns" and not file.tableau.columns:
        raise fault("stock.to", 'can be "columns" only in a game that has columns')
    if stock.to == "foundation" and build != "neighbours":
        raise fault("stock.to", 'can be "foundation" only if foundations.build is "neighbours"')
    if stock.to != "columns" and build == "discard":
        raise fault("stock.to", 'must be "columns" if foundations.build is "discard"')
    if stock.aside and (stock.to != "columns" or not _has_reserve(file, "secret")):
        raise fault("stock.aside", 'needs stock.to to be "columns" and reserve.kind to be "secret"')
    if stock.when == "placed" and (stock.draw != 1 or stock.passes != 1):
        raise fault("stock.when", 'can be "placed" only if stock.draw and stock.passes are both 1')


def _check_gather(file: RuleFile) -> None:
    stock, tableau = file.stock, file.tableau
    if not file.gather:
        return
    has_open_columns = tableau.columns > 0 and not tableau.hidden
    if not has_open_columns or (stock and stock.to != "columns") or file.cells or tableau.refill:
        raise fault(
            "gather",
            "needs columns that lie face up, no cells and no tableau.refill; a stock must be "
            "dealt to the columns",
        )
    if file.reserve and not (stock and _has_reserve(file, "secret")):
        raise fault("gather", 'allows a reserve only if that is "secret" and there is a stock')
    if file.gather.order == "shuffled" and copies_of_each_card(file) > 1:
        raise fault("gather.order", 'can be "shuffled" only if no card occurs twice in the pack')
    if file.deal.splits_at_kings:
        raise fault("deal.by", "cannot split the pack at the kings in a game with gather")
    if stock or file.gather.order == "shuffled":
        if file.gather.redeals is None:
            raise fault(
                "gather.redeals", "is needed if there is a stock, or if the redeal shuffles"
            )
        if file.gather.closes_up:
            raise fault("gather.closes_up", "cannot be combined with a stock or a shuffle")


def key_of_option(option: RuleOption, file: RuleFile) -> tuple[bool, OptionValue]:
    """Whether the file has the key that the option sets, with a single value; and that value."""
    section, _, key = option.sets.partition(".")
    rules = getattr(file, section) if section in SECTIONS else None
    if rules is None or key not in type(rules).model_fields:
        return False, None
    value = getattr(rules, key)
    return (True, value) if isinstance(value, OptionValue) else (False, None)


def _check_options(file: RuleFile) -> None:
    for name, option in file.options.items():
        has_key, _ = key_of_option(option, file)
        if not has_key:
            raise fault(
                ("options", name, "sets"),
                "must name a key such as stock.draw, in a table that the game has",
            )


def _check_presets(file: RuleFile) -> None:
    for name, preset in file.presets.items():
        try:
            read_options(file.options, preset.rules)
        except InputError as error:
            raise at_key(("presets", name, "rules"), error) from None
        if preset.scoring is not None and preset.scoring not in file.scorings:
            raise fault(
                ("presets", name, "scoring"),
                f"names the scoring {quote(preset.scoring)}, which the file lacks",
            )
