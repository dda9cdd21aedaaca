"""Notes that warn where the program that a deal number comes from deals or plays differently."""

from winnable.layouts.deals import pysolfc
from winnable.layouts.deals.numbers import SCHEMES, DealNumber
from winnable.layouts.deals.shuffles import FIRST_PYSOL_TWISTER_DEAL
from winnable.layouts.game import Game
from winnable.layouts.games.registry import find_game, is_built_in
from winnable.layouts.rules.options import OptionValue
from winnable.layouts.text.describe import rules_in_words

#: For each scheme that uses only PySolFC's shuffles, the scheme that also uses its layouts.
EXACT_SCHEMES = {"pysol": "pysolfc", "pysol-ms": "pysolfc-ms"}
#: Options that change the deal, and for which PySolFC has only one value.
FIXED_IN_PYSOLFC = ("aces_out", "columns", "without")
#: These options choose among PySolFC's games or change the deal, so no value is stricter.
OPTIONS_OF_THE_DEAL = (*FIXED_IN_PYSOLFC, "dealing", "size", "suits")
#: For these options, a greater number or no limit keeps every line legal.
LIMITS = ("cells", "passes", "redeals", "most_cards")
#: Each value allows every win that those before it do.
LOOSER_AND_LOOSER: dict[str, tuple[OptionValue, ...]] = {
    "clear": ("all", "columns", "pyramid"),
    "deal_when": ("stuck", "any"),
    "deal_with_space": (False, True),
    "foundation_return": (False, True, "anywhere"),
    "overlap": (False, True),
    "runs": (False, "whole", "top-or-whole", True),
    "spaces": ("nothing", "kings", "waste", "any"),
    "wraps": (False, "from-base", True),
}


def notes_on(deal: DealNumber, game: Game) -> list[str]:
    """What the number left open, or what its user may wrongly expect of it."""
    if deal.draw and deal.draw != game.rules.get("draw"):
        draw = deal.draw
        return [
            f"That page plays draw {draw}: for its rules, use the preset greenfelt-draw-{draw}."
        ]
    if deal.scheme in EXACT_SCHEMES:
        return _notes_on_other_layouts(deal, game)
    if _is_from_pysolfc(deal, game):
        return _notes_on_pysolfcs_deal(game)
    return []


def notes_on_own_numbers(game: Game, preset: str | None) -> list[str]:
    """A note for a verb that picks deal numbers, which a user may then type into PySolFC."""
    if not _is_preset_of_pysolfc(preset) or not pysolfc.deals_differently(game):
        return []
    return [f"In {game.about.name}, PySolFC deals other cards for these 'pysol:' numbers."]


def _is_preset_of_pysolfc(preset: str | None) -> bool:
    return preset is not None and preset.lower().startswith("pysol")


def _is_from_pysolfc(deal: DealNumber, game: Game) -> bool:
    return deal.scheme in EXACT_SCHEMES.values() and is_built_in(game)


def _notes_on_other_layouts(deal: DealNumber, game: Game) -> list[str]:
    about, number = game.about, deal.number
    is_past_shared_deals = FIRST_PYSOL_TWISTER_DEAL <= number <= SCHEMES["ms"].last
    if about.id == "freecell" and deal.is_bare and is_past_shared_deals:
        return [f"This is PySolFC's deal {number}. Microsoft's is another: that is ms:{number}."]
    if about.id in pysolfc.OTHER_GAMES and is_built_in(game):
        return [f"This is not the deal of PySolFC's {pysolfc.OTHER_GAMES[about.id]}."]
    if pysolfc.deals_differently(game):
        exact = DealNumber(EXACT_SCHEMES[deal.scheme], number)
        if exact.position(game) != deal.position(game):
            return [f"PySolFC lays this number out in another way: its deal is {exact}."]
    return []


def _notes_on_pysolfcs_deal(game: Game) -> list[str]:
    notes = []
    theirs = find_game(game.about.id, preset=pysolfc.PRESET).rules
    for name in FIXED_IN_PYSOLFC:
        if game.rules.get(name) != theirs.get(name):
            notes.append(
                f"PySolFC deals with {rules_in_words({name: theirs[name]})}, so this is not its "
                f"layout. The preset {pysolfc.PRESET} gives that."
            )
    if game.will_shuffle(game.deal(game.pack)):
        notes.append(
            "PySolFC uses different shuffles for its redeals, so the result holds there only "
            "until the first redeal. After a redeal, give the cards as a board."
        )
    return notes


def note_on_loss(deal: DealNumber, game: Game, preset: str | None) -> str | None:
    """A note for a lost deal, if a player of PySolFC has moves that these rules forbid.

    `preset` is the request's. It may name one of PySolFC's variants of the game.
    """
    if not _is_from_pysolfc(deal, game):
        return None
    if not _is_preset_of_pysolfc(preset):
        preset = pysolfc.PRESET
    looser = {
        name: value
        for name, value in find_game(game.about.id, preset=preset).rules.items()
        if name not in OPTIONS_OF_THE_DEAL and not _allows_as_much(name, game.rules[name], value)
    }
    if not looser:
        return None
    return (
        f"These rules are tighter than PySolFC's, which have {rules_in_words(looser)}. "
        f"For its verdict, use the preset {preset}."
    )


def _allows_as_much(name: str, value: OptionValue, other: OptionValue) -> bool:
    if value == other:
        return True
    if name in LIMITS:
        return value is None or (other is not None and int(value) > int(other))
    order = LOOSER_AND_LOOSER.get(name)
    return order is not None and order.index(value) > order.index(other)
