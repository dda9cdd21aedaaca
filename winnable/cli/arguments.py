"""Turns the flags and arguments of a command line into the data of a request."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import click

from winnable.cli.files import LARGEST_FILE, STANDARD_INPUT, exists, read_text
from winnable.cli.flags import JSON_KEYS
from winnable.layouts.deals.numbers import looks_like_deal_number
from winnable.layouts.errors import InputError, quote
from winnable.layouts.games.user_files import with_file_read, with_game_read
from winnable.layouts.text.normalise import bare_name
from winnable.layouts.text.parse_json import read_json

#: The keys whose flags take a list, each with the size of the largest file that may hold it.
LIST_KEYS = {"moves": LARGEST_FILE, "rounds": LARGEST_FILE, "deals": 64 * LARGEST_FILE}
#: A bracket alone does not show that a text is JSON, since black-hole-solver prints one first too.
JSON_LIST = re.compile(r'\s*\[\s*["{\]0-9]')
#: Such a text is taken for a file's name even if there is no such file, so that the error says so.
FILE_NAME = re.compile(r"\S+\.(?:txt|csv|json|sol|pbn)", re.IGNORECASE)
#: This is stricter than for a solitaire, since a hand such as `432...` must not pass for a number.
TABLE_DEAL_NUMBER = re.compile(r"(?:[a-z-]{2,}:)?[0-9]+")
#: A whole pack that is written in digits. It is far longer than any deal number.
PACK_IN_DIGITS = re.compile(r"[0-9\s]{42,}")


class Argument(NamedTuple):
    """What a verb takes after the name of the game."""

    parameter: click.Argument
    #: From the argument's text, it gives the request's key and the value for that key.
    read: Callable[[str], tuple[str, object]]

    def add_to(self, request: dict[str, Any], given: str | Sequence[str]) -> None:
        text = given if isinstance(given, str) else _joined(given)
        key, value = self.read(text)
        if key in request:
            raise InputError(f"Give either {quote(text)} or --{key}, not both.")
        request[key] = value


def _joined(words: Sequence[str]) -> str:
    """If each word was quoted, then each is a hand or a round, and gets a text line of its own."""
    is_each_quoted = all(" " in word.strip() for word in words)
    return "\n".join(words) if is_each_quoted else " ".join(words)


def _read_deal_or_board(text: str) -> tuple[str, object]:
    if PACK_IN_DIGITS.fullmatch(text):
        return "board", text
    # Bare digits are always a deal number. Any other spelling of one may be a file's name.
    is_number = looks_like_deal_number(text) and (text.isdigit() or not exists(text))
    if is_number and text != STANDARD_INPUT:
        return "deal", text
    return "board", read_text(text)


def _read_deal_or_hands(text: str) -> tuple[str, object]:
    if TABLE_DEAL_NUMBER.fullmatch(text):
        return "deal", text
    return "board", _text_or_file(text, LARGEST_FILE)


def _read_rounds(text: str) -> tuple[str, object]:
    return "rounds", _read_list(text, "rounds")


DEAL_OR_BOARD = Argument(
    click.Argument(["source"], metavar="[NUMBER | FILE | -]", required=False), _read_deal_or_board
)
DEAL_OR_HANDS = Argument(
    click.Argument(["words"], metavar="[NUMBER | HANDS | FILE | -]", nargs=-1), _read_deal_or_hands
)
ROUNDS = Argument(click.Argument(["words"], metavar="[ROUNDS | FILE | -]", nargs=-1), _read_rounds)


def request_from_flags(flags: dict[str, Any]) -> dict[str, Any]:
    """`flags` has the value of each flag from `request_flags`, which is None if it is not given."""
    rules, versus = flags.pop("rule"), flags.pop("versus", ())
    request = {key: value for key, value in flags.items() if value is not None}
    for key in JSON_KEYS:
        if key in request:
            request[key] = read_json(request[key], f"--{key}")
    if "goal" in request:
        request["goal"] = _read_goal(request["goal"])
    for key in LIST_KEYS:
        if key in request:
            request[key] = _read_list(request[key], key)
    if versus:
        request["versus"] = with_game_read(_combined_versus(versus))
    if rules:
        if request.get("rules") is None:
            request["rules"] = {}
        if isinstance(request["rules"], dict):  # Anything else is refused when the request is read.
            request["rules"] |= dict(map(read_rule, rules))
    return request


def read_game(argument: str | None, flag: str | None) -> object:
    """The game that GAME or `--game` names. If both are given, they must agree."""
    game = with_file_read(argument or flag)
    if not argument or not flag:
        return game
    other = with_file_read(flag)
    are_names = isinstance(game, str) and isinstance(other, str)
    agree = bare_name(game) == bare_name(other) if are_names else game == other
    if not agree:
        raise InputError(
            f"The game is given twice: as {quote(argument)}, and as {quote(flag)} by --game. "
            "Give it once, before any deal."
        )
    return game


def read_rule(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--rule takes KEY=VALUE, such as draw=1, not {quote(text)}.")
    return name.strip(), value


def _read_goal(given: str) -> object:
    text = given.strip()
    if text.startswith("{"):
        return read_json(text, "--goal")
    return {"home": int(text)} if re.fullmatch("[0-9]{1,9}", text) else {"cards": text}


def _combined_versus(texts: Sequence[str]) -> dict[str, Any]:
    """Rules add up, as those of `--rule` do. A survey has only one other game and one preset."""
    versus: dict[str, Any] = {}
    for text in texts:
        for key, value in _read_versus(text).items():
            earlier = versus.get(key)
            if key == "rules" and isinstance(earlier, dict) and isinstance(value, dict):
                versus[key] = earlier | value
            elif earlier is None or earlier == value:
                versus[key] = value
            else:
                raise InputError(
                    f"--versus gives {quote(key)} twice, as {quote(earlier)} and {quote(value)}. "
                    "A survey compares with one other rule set, so run a survey for each."
                )
    return versus


def _read_versus(given: str) -> dict[str, Any]:
    if given.lstrip().startswith("{"):
        return dict(read_json(given, "--versus"))
    if "=" not in given:
        return {"game": given}
    rules: dict[str, object] = dict(map(read_rule, given.split(",")))
    others = {key: rules.pop(key) for key in ("game", "preset") if key in rules}
    return others | ({"rules": rules} if rules else {})


def _read_list(given: str, key: str) -> object:
    """Reads the value of one of `LIST_KEYS`. It is plain text or JSON, and may be in a file."""
    text = _text_or_file(given, LIST_KEYS[key])
    is_result = key == "moves" and text.lstrip().startswith("{")
    if not is_result and not JSON_LIST.match(text):
        return text
    entries = read_json(text, f"--{key}")
    if is_result and "moves" in entries:  # It is what `solve --json` prints.
        return entries["moves"]
    return entries


def _text_or_file(given: str, most_bytes: int) -> str:
    is_file = given == STANDARD_INPUT or exists(given) or FILE_NAME.fullmatch(given)
    return read_text(given, most_bytes) if is_file else given
