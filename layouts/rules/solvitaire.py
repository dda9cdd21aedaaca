"""Reads the JSON rule files of Solvitaire, the solver of Charlie Blake and Ian Gent.

Their keys are translated to those of our own rule files. A setting that has no translation is
refused, and the error names its key.
"""

from collections.abc import Mapping
from typing import Any

from winnable.layouts.cards import CARDS, RANKS, SUITS
from winnable.layouts.errors import quote, unknown_name
from winnable.layouts.rules.faults import KeyPath, RuleError, at_key, fault
from winnable.layouts.special.accordion import JUMPS
from winnable.layouts.text.english import join_words
from winnable.layouts.text.parse_cards import spelt_card

Rules = dict[str, Any]

#: Every key, with the value that it has if it is left out.
DEFAULTS: Rules = {
    "tableau piles": {
        "count": 8,
        "build policy": "any-suit",
        "spaces policy": "any",
        "diagonal deal": False,
        "move built group": "no",
        "move built group policy": "same-as-build",
        "face up cards": "all",
    },
    "foundations": {
        "present": True,
        "initial cards": "none",
        "base card": "A",
        "removable": False,
        "only complete pile moves": False,
    },
    "hole": {"present": False, "base card": "AS", "build loops": True},
    "cells": {"count": 0, "pre-filled": 0},
    "stock": {"size": 0, "deal type": "waste", "deal count": 1, "redeal": False},
    "reserve": {"size": 0, "stacked": False},
    "accordion": {"size": 0, "moves": [], "build policies": []},
    "sequences": {"count": 0, "direction": "L", "build policy": "same-suit", "fixed suit": False},
    "max rank": 13,
    "two decks": False,
}
#: Solvitaire's files do not name their game, so these two keys of ours may be added to them.
NAME_KEYS = ("id", "name")
#: Both languages have tables of these names.
SHARED_KEYS = ("foundations", "cells", "stock", "reserve")
KINDS = {bool: "true or false", int: "a whole number up to 104", str: "text", list: "a list"}
LARGEST_NUMBER = 104

BUILDS = {
    "any-suit": "any-suit",
    "red-black": "alternate-colours",
    "same-suit": "same-suit",
    "no-build": "nothing",
}
#: For each policy, `tableau.spaces` and `tableau.refill`.
SPACES = {
    "any": ("any", None),
    "no-build": ("nothing", None),
    "kings": ("kings", None),
    "auto-reserve-then-any": ("any", "reserve"),
    "auto-reserve-then-waste": ("waste", "reserve"),
    "auto-waste-then-stock": ("any", "waste"),
}
GROUPS = {
    "no": False,
    "yes": True,
    "whole-pile": "whole",
    "maximal-group": "longest",
    # With this, Solvitaire splits a run only to free a card for a foundation. It is a shortcut in
    # its search, and the game is the same as with "yes".
    "partial-if-card-above-buildable": True,
}
STARTED_FOUNDATIONS = {"none": 0, "one": 1, "all": len(SUITS)}
STOCK_TARGETS = {"waste": "waste", "tableau piles": "columns", "hole": "foundation"}
#: For each key of ours that the checks may refuse, the key of Solvitaire's that it comes from.
ORIGINS: dict[str, KeyPath] = {
    "pack": ("max rank",),
    "tableau": ("tableau piles",),
    "tableau.refill": ("tableau piles", "spaces policy"),
    "tableau.columns": ("tableau piles", "count"),
    "foundations.base": ("foundations", "base card"),
    "foundations.returns": ("foundations", "removable"),
    "foundations.started": ("foundations", "initial cards"),
    "cells.count": ("cells", "count"),
    "cells.dealt": ("cells", "pre-filled"),
    "stock.to": ("stock", "deal type"),
    "stock.draw": ("stock", "deal count"),
    "rules": ("accordion", "size"),
}
WHOLE_SUITS_NOTE = (
    "Only whole suits go to the foundations, as 'only complete pile moves' asks. Solvitaire at "
    "revision 2398305 does not read that key, and so plays an easier game."
)


def is_solvitaires(data: Mapping[str, object]) -> bool:
    """Our rule files have the key `format`. Without it, the other keys show whose file it is."""
    keys = data.keys() - NAME_KEYS
    if "format" in keys or not keys:
        return False
    return keys <= DEFAULTS.keys() or bool(keys & (DEFAULTS.keys() - SHARED_KEYS))


def translated(data: Mapping[str, object]) -> Rules:
    """The data of a rule file for the same game."""
    names = {key: data[key] for key in NAME_KEYS if key in data}
    given = {key: value for key, value in data.items() if key not in NAME_KEYS}
    rules = _with_defaults(given, DEFAULTS, ())
    kinds = [
        (rules["foundations"]["present"], _building_game),
        (rules["hole"]["present"], _building_game),
        (rules["accordion"]["size"] > 0, _accordion),
        (rules["sequences"]["count"] > 0, _gaps),
    ]
    translators = [translate for is_present, translate in kinds if is_present]
    if len(translators) != 1:
        raise fault(
            ("foundations", "present"),
            "must be false if there is a hole, an accordion or sequences, and true otherwise",
        )
    return {"format": 1, "name": "Solvitaire's game"} | names | translators[0](rules)


def at_its_own_key(error: RuleError) -> RuleError:
    """Rewords an error in the translated rules so that it names the key that the user wrote."""
    section = str(error.key[0])
    key = ORIGINS.get(".".join(map(str, error.key))) or ORIGINS.get(section, (section,))
    reason = str(error).removeprefix("In the game's rules, ").removesuffix(".")
    return fault(key, f"cannot be played: after translation to our keys, {reason}")


def _with_defaults(given: object, defaults: Any, path: tuple[str, ...]) -> Any:
    if not isinstance(defaults, dict):
        is_in_range = not isinstance(given, int) or 0 <= given <= LARGEST_NUMBER
        if type(given) is not type(defaults) or not is_in_range:
            raise fault(path, f"must be {KINDS[type(defaults)]}, not {quote(given)}")
        return given
    if not isinstance(given, Mapping):
        raise fault(path, f"must be an object, not {quote(given)}")
    for key in given:
        if key not in defaults:
            kind = f"key in {' '.join(path) or 'the rules'}"
            raise at_key((*path, key), unknown_name(kind, key, defaults))
    return {
        key: _with_defaults(given.get(key, default), default, (*path, key))
        for key, default in defaults.items()
    }


def _meaning(rules: Rules, section: str, key: str, meanings: Mapping[str, Any]) -> Any:
    word = rules[section][key]
    if word not in meanings:
        words = join_words(map(quote, meanings), "or")
        raise fault((section, key), f"must be {words}, not {quote(word)}")
    return meanings[word]


def _building_game(rules: Rules) -> Rules:
    copies = 2 if rules["two decks"] else 1
    foundations = _hole(rules) if rules["hole"]["present"] else _foundations(rules)
    file: Rules = {
        "pack": {"copies": copies, "ranks": rules["max rank"]},
        "foundations": foundations,
    }
    if foundations["build"] == "whole-suit":
        file["note"] = WHOLE_SUITS_NOTE

    cells, stock, reserve = rules["cells"], rules["stock"], rules["reserve"]
    if cells["count"] or cells["pre-filled"]:
        file["cells"] = {"count": cells["count"], "dealt": cells["pre-filled"]}
    if stock["size"]:
        file["stock"] = {"to": _meaning(rules, "stock", "deal type", STOCK_TARGETS)}
        if file["stock"]["to"] == "waste":
            file["stock"] |= {"draw": stock["deal count"], "passes": None if stock["redeal"] else 1}
    if reserve["size"]:
        kind = "pile" if reserve["stacked"] else "open"
        file["reserve"] = {"cards": reserve["size"], "kind": kind}

    elsewhere = cells["pre-filled"] + stock["size"] + reserve["size"]
    if foundations.get("started"):
        elsewhere += len(SUITS) * copies
    elif foundations.get("base") in ("dealt", *CARDS):
        elsewhere += 1
    cards = rules["max rank"] * len(SUITS) * copies - elsewhere
    return file | {"tableau": _tableau(rules, cards)}


def _hole(rules: Rules) -> Rules:
    hole = rules["hole"]
    base = "dealt" if hole["base card"] == "random" else spelt_card(hole["base card"], "numbers")
    if not base:
        raise fault(("hole", "base card"), f"must be a card, not {quote(hole['base card'])}")
    return {"build": "neighbours", "base": str(base), "wraps": hole["build loops"]}


def _foundations(rules: Rules) -> Rules:
    given = rules["foundations"]
    started = _meaning(rules, "foundations", "initial cards", STARTED_FOUNDATIONS)
    keys: Rules = {"build": "whole-suit" if given["only complete pile moves"] else "up"}
    if given["removable"] and keys["build"] == "up":
        keys["returns"] = "anywhere" if rules["cells"]["count"] else True
    if started > 1:
        keys["started"] = True

    if given["base card"] == "random":
        if not started:
            raise fault(("foundations", "base card"), "can be 'random' only with initial cards")
        return keys | {"base": "dealt"}
    card = spelt_card(given["base card"] + "C", "numbers")
    if not card:
        raise fault(
            ("foundations", "base card"), f"must be a rank, not {quote(given['base card'])}"
        )
    if started == 1:
        return keys | {"base": str(card)}
    return keys if card[0] == RANKS[0] else keys | {"base": card[0]}


def _tableau(rules: Rules, cards: int) -> Rules:
    given, section = rules["tableau piles"], "tableau piles"
    if cards < 0 or (cards > 0 and given["count"] == 0):
        raise fault((section,), f"cannot be dealt the {cards} cards that the other piles leave")
    build = _meaning(rules, section, "build policy", BUILDS)
    spaces, refill = _meaning(rules, section, "spaces policy", SPACES)
    # Solvitaire's king is always of rank 13, and without building it moves no card to a space.
    if build == "nothing" or (spaces == "kings" and rules["max rank"] < len(RANKS)):
        spaces = "nothing"
    keys = {
        "columns": given["count"],
        "cards": _heights(given["count"], cards, given["diagonal deal"]),
        "hidden": _meaning(rules, section, "face up cards", {"all": False, "top": True}),
        "build": build,
        "groups": _groups(rules, build),
        "spaces": spaces,
        "refill": refill,
    }
    if rules["foundations"]["base card"].upper() not in ("A", "1"):
        if spaces == "kings":
            raise fault((section, "spaces policy"), "can be 'kings' only if the base card is 'A'")
        keys["wraps"] = "from-base"
    return keys


def _groups(rules: Rules, build: str) -> bool | str:
    section, key = "tableau piles", "move built group policy"
    groups: bool | str = _meaning(rules, section, "move built group", GROUPS)
    pattern: str = _meaning(rules, section, key, BUILDS | {"same-as-build": build})
    if not groups or pattern == build:
        return groups
    if groups is not True or build != "any-suit" or pattern == "nothing":
        raise fault(
            (section, key),
            "can differ from the build policy only where that is 'any-suit', and any group moves",
        )
    return pattern


def _heights(columns: int, cards: int, is_diagonal: bool) -> list[int]:
    """Cards are dealt in rows. A diagonal deal starts each of its first rows one column later."""
    heights = [0] * columns
    row = 0
    while cards > 0:
        is_short = is_diagonal and row < columns
        for column in (range(columns - 1, row - 1, -1) if is_short else range(columns))[:cards]:
            heights[column] += 1
            cards -= 1
        row += 1
    return heights


def _accordion(rules: Rules) -> Rules:
    _require_nothing_but("accordion", rules)
    given = rules["accordion"]
    if sorted(map(str, given["build policies"])) != ["same-rank", "same-suit"]:
        raise fault(("accordion", "build policies"), "must be 'same-suit' and 'same-rank'")
    for name, jumps in JUMPS.items():
        moves = {f"{'L' if jump < 0 else 'R'}{abs(jump)}" for jump in jumps}
        if moves == set(map(str, given["moves"])):
            return {"extends": "accordion", "rules": {"cards": given["size"], "jumps": name}}
    raise fault(
        ("accordion", "moves"),
        "must be 'L1' with any of 'L2' and 'L3', and either the same with 'R' or none with it",
    )


def _gaps(rules: Rules) -> Rules:
    _require_nothing_but("sequences", rules)
    given = rules["sequences"]
    for key, value in {"count": 4, "direction": "L", "build policy": "same-suit"}.items():
        if given[key] != value:
            raise fault(("sequences", key), f"must be {quote(value)}, not {quote(given[key])}")
    return {"extends": "gaps", "rules": {"suits": "fixed" if given["fixed suit"] else "any"}}


def _require_nothing_but(section: str, rules: Rules) -> None:
    """Accordion and Gaps have one whole pack, and none of the piles of a building game."""
    for key in ("max rank", "two decks"):
        if rules[key] != DEFAULTS[key]:
            raise fault((key,), f"cannot be changed in a game with '{section}'")
    sizes = {"tableau piles": "count", "cells": "count", "stock": "size", "reserve": "size"}
    for piles, key in sizes.items():
        if rules[piles][key]:
            raise fault((piles, key), f"must be 0 in a game with '{section}'")
