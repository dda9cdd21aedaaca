"""The rule language: what a game's TOML file can say. docs/rule-files.md is made from it."""

from typing import Annotated, Any, Literal

from winnable.layouts.cards import CARDS, Card
from winnable.layouts.rules.options import Option, OptionValue, Preset
from winnable.layouts.structs.fields import REQUIRED, Within, field
from winnable.layouts.structs.struct import Struct

MOST_COLUMNS, MOST_CELLS, MOST_FOUNDATIONS = 20, 10, 16
#: In place of a suit, for a foundation on which suits do not count.
ANY_SUIT = "*"

NAME = r"^[a-z0-9][a-z0-9_-]{0,59}$"
PROSE = r"^[^\x00-\x08\x0b-\x1f\x7f]*$"
GRID_ROW = r"^ *#( +#)* *$"
RANK_LETTERS = r"^[A2-9TJQK]{0,13}$"
SUIT_LETTERS = r"^[CDHS*]{1,16}$"
BASE = r"^([A2-9TJQK][CDHS]?|dealt)$"
PATTERNS_IN_WORDS = {
    NAME: "a name of up to 60 lower-case letters, digits, dashes and underscores",
    PROSE: "text without control characters",
    GRID_ROW: "rows of # with spaces between them",
    RANK_LETTERS: "up to 13 ranks, such as 'A23456789TJQK'",
    SUIT_LETTERS: "1 to 16 of the letters C, D, H, S and *",
    BASE: "a rank, a card or 'dealt'",
}

Count = Annotated[int, Within(ge=0, le=104)]
Counts = Annotated[tuple[Count, ...], Within(max_length=MOST_COLUMNS)]
Columns = Annotated[tuple[Annotated[int, Within(ge=1)], ...], Within(max_length=MOST_COLUMNS)]
Name = Annotated[str, Within(pattern=NAME)]
Prose = Annotated[str, Within(max_length=4000, pattern=PROSE)]
GridRow = Annotated[str, Within(pattern=GRID_ROW, max_length=2 * MOST_COLUMNS)]
Points = Annotated[int, Within(ge=-10_000, le=10_000)]
Ranks = Annotated[str, Within(pattern=RANK_LETTERS)]
KindOfRun = Literal[
    "same-suit", "same-colour", "alternate-colours", "longest", "whole", "top-or-whole", "any-pile"
]


def about(description: str, default: object = REQUIRED) -> Any:
    return field(default, description=description)


class PackRules(Struct):
    copies: Annotated[int, Within(ge=1, le=2)] = about("The number of packs.", 1)
    ranks: Annotated[int, Within(ge=2, le=13)] = about(
        "The highest rank in the pack. With less than 13, that rank stands in for the king "
        "wherever a rule speaks of kings.",
        13,
    )
    without: Ranks = about('The ranks that are taken out of the pack, such as "2345".', "")
    suits: Literal[1, 2, 4] = about(
        'The number of suits, in a game with "whole-suit" foundations. The number of cards stays '
        "the same: 2 deals only clubs and hearts, and 1 only clubs. A board may use other suits "
        "instead.",
        4,
    )


class TableauRules(Struct):
    columns: Annotated[int, Within(ge=0, le=MOST_COLUMNS)] = about("The number of columns.", 0)
    cards: Count | Counts = about(
        "How many cards are dealt to each column: one number for all, or a list with a number "
        "for each.",
        0,
    )
    hidden: bool | Counts = about(
        "With true, only the top card of each column is dealt face up. A list gives the number "
        "of face-down cards in each column.",
        False,
    )
    build: Literal[
        "alternate-colours",
        "same-colour",
        "same-suit",
        "other-suit",
        "any-suit",
        "same-rank",
        "anything",
        "nothing",
    ] = about(
        'Which card may be built on another. "alternate-colours", "same-colour", "same-suit", '
        '"other-suit" and "any-suit" say which suits fit, and need the next rank in `direction`. '
        '"same-rank" needs an equal rank, "anything" allows any card, and "nothing" allows none.',
        "alternate-colours",
    )
    direction: Literal["down", "up", "up-or-down"] = about(
        'With "down" a card is built on the next higher rank, with "up" on the next lower rank, '
        'and with "up-or-down" on either.',
        "down",
    )
    wraps: bool | Literal["from-base"] = about(
        'With true, king and ace count as neighbouring ranks in the columns. "from-base" does '
        "the same, but the base rank and the rank below it are then not neighbours.",
        False,
    )
    groups: bool | KindOfRun = about(
        'Which cards may move together from one column to another. "Runs" explains each value.',
        False,
    )
    spaces: Literal["any", "kings", "last-rank", "waste", "nothing"] = about(
        'What a player may move to an empty column: "any" card, only "kings", only the '
        '"last-rank" that a foundation takes, only a card from the "waste", or "nothing".',
        "any",
    )
    refill: Literal["reserve", "waste"] | None = about(
        'Fills an emptied column automatically. "reserve" uses the top card of the reserve. '
        '"waste" uses the top card of the waste, or of the stock if the waste is empty.',
        None,
    )
    between_columns: bool = about("Whether cards may move from one column to another.", True)
    most_cards: Annotated[int, Within(ge=1, le=104)] | None = about(
        "No move may make a column longer than this. By default there is no limit.", None
    )
    closed: Columns = about(
        "The columns, numbered from 1, to which a player may never move a card.", ()
    )

    @property
    def heights(self) -> tuple[int, ...]:
        return (self.cards,) * self.columns if isinstance(self.cards, int) else self.cards

    @property
    def face_down(self) -> tuple[int, ...]:
        """How many cards of each column are dealt face down, or nothing if `hidden` is false."""
        if self.hidden is True:
            return tuple(max(height - 1, 0) for height in self.heights)
        return self.hidden or ()


class GridRules(Struct):
    rows: Annotated[tuple[GridRow, ...], Within(min_length=1, max_length=13)] = about(
        'A picture of the grid, with a # for each card. "Grids" explains how to draw it.'
    )
    hidden: bool = about(
        "Whether a card of the grid lies face down for as long as it is covered.", False
    )

    @property
    def offsets(self) -> tuple[tuple[int, ...], ...]:
        """For each row, how many half cards from the left each of its places is."""
        return tuple(tuple(at for at, mark in enumerate(row) if mark == "#") for row in self.rows)

    @property
    def places(self) -> int:
        return sum(row.count("#") for row in self.rows)


class DealRules(Struct):
    by: Literal["rows", "columns", "kings", "kings-first"] = about(
        '"rows" deals one card to each column in turn, and "columns" finishes each column before '
        'the next. "kings" deals the whole pack and starts a new column at each king. '
        '"kings-first" does the same, but first takes a king out to start column 1.',
        "rows",
    )
    start: Literal["left", "right"] = about(
        'Whether dealing starts at the "left" column or the "right" one.', "left"
    )
    tops_last: bool = about(
        "Whether the top cards of all columns are dealt last, as one row.", False
    )
    hidden_first: bool = about("Whether all face-down cards are dealt before the others.", False)
    first: Literal["tableau", "reserve", "base"] = about(
        'The usual order is grid, columns, cells, reserve, base card, stock. "reserve" deals the '
        'reserve before the columns, and "base" deals the base card before everything else.',
        "tableau",
    )
    grid_last: bool = about(
        "Whether the grid is dealt after the columns instead of before them.", False
    )
    backwards: bool = about("Whether the shuffled pack is dealt from its last card.", False)
    sinks_kings: bool = about(
        "Whether the kings are moved to the bottom of their columns after the deal. Each changes "
        "places with the lowest card under it that is not a king.",
        False,
    )
    takes: Literal["first", "last"] = about(
        "If the shuffled pack has several cards that could start a foundation, whether the "
        '"first" or the "last" of them is used.',
        "first",
    )
    buried: Annotated[int, Within(ge=0, le=3)] = about(
        "With `foundations.started`, this many cards of the base rank stay in play. They are the "
        "last ones in the shuffled pack, and are dealt before any other card.",
        0,
    )

    @property
    def splits_at_kings(self) -> bool:
        return self.by in ("kings", "kings-first")


class StockRules(Struct):
    to: Literal["waste", "columns", "foundation", "nowhere"] = about(
        'What a draw does. "waste" turns cards onto the waste, "columns" deals one card to each '
        'column, and "foundation" puts one card on the foundation. With "nowhere" the player '
        "cannot draw, and the stock only refills other piles.",
        "waste",
    )
    draw: Annotated[int, Within(ge=1, le=7)] = about(
        "How many cards a draw turns onto the waste.", 1
    )
    passes: Annotated[int, Within(ge=1, le=1000)] | None = about(
        "How many times the player may go through a stock that has a waste. By default there is "
        "no limit.",
        None,
    )
    when: Literal["any", "stuck", "placed", "no-move"] = about(
        'When the player may draw. "any" means at any time, "stuck" only when no card can go to '
        'a foundation, and "placed" only when the waste is empty. "no-move" means only when no '
        "card can move; moving a whole column to a space does not count.",
        "any",
    )
    with_space: bool = about("Whether a draw is allowed while a column is empty.", True)
    top_in_play: bool = about(
        'With "pairs" foundations, whether the top card of the stock lies face up and can be '
        "paired.",
        False,
    )
    may_remain: bool = about(
        "Whether the game can be won with cards left in the stock and the waste. It needs "
        '"neighbours", "cycle" or "pairs" foundations.',
        False,
    )
    aside: Annotated[int, Within(ge=0, le=7)] = about(
        'After each draw to the columns, this many more cards go from the stock to a "secret" '
        "reserve. None do in the last pass.",
        0,
    )


class GatherRules(Struct):
    redeals: Annotated[int, Within(ge=0, le=9)] | None = about(
        "How many times the player may gather the columns and deal them again. A stock must be "
        "empty first. By default there is no limit.",
        None,
    )
    order: Literal["bottom-up", "top-down", "shuffled"] = about(
        'The columns are picked up from the last to the first, and then the reserve. "bottom-up" '
        'takes each column from its bottom card, and "top-down" from its top card. "shuffled" '
        "shuffles all the cards.",
        "bottom-up",
    )
    closes_up: bool = about(
        "With true, the columns are picked up from the first to the last, and are laid down one "
        "by one in the same order, as in Cruel. The cards then only close up over those that "
        "have left.",
        False,
    )
    when: Literal["any", "no-move"] = about(
        'When the player may redeal. "any" means at any time. "no-move" means only when no card '
        "can move; moving a whole column to a space does not count.",
        "any",
    )


class ReserveRules(Struct):
    cards: Count = about("How many cards are dealt to the reserve.")
    kind: Literal["open", "pile", "secret", "locked"] = about(
        'Which cards of the reserve can be played. "open" allows all of them, and "pile" only '
        'the top one. "secret" allows all once the stock is empty. With "locked", each card '
        "belongs to one foundation, and can be played once that foundation is full.",
        "open",
    )
    refill: bool = about(
        'Whether a card that leaves an "open" reserve is replaced at once from the waste, or '
        "from the stock if the waste is empty.",
        False,
    )


class CellRules(Struct):
    count: Annotated[int, Within(ge=0, le=MOST_CELLS)] = about(
        "The number of cells. Each holds one card."
    )
    dealt: Annotated[int, Within(ge=0, le=MOST_CELLS)] = about(
        "How many of the cells are filled by the deal.", 0
    )
    locked: bool = about(
        "With true, a card may leave a cell only while one of the columns in `tableau.closed` is "
        "empty.",
        False,
    )


class ListedFoundations(Struct):
    ranks: Annotated[Ranks, Within(min_length=1)] = about(
        'The ranks that the foundation takes, in order, such as "KQJT98765432A".'
    )
    suits: Annotated[str, Within(pattern=SUIT_LETTERS)] = about(
        "There is one such foundation for each letter, and it takes only that suit. A * makes "
        "one that takes any suit.",
        "CDHS",
    )
    started: Annotated[int, Within(ge=0, le=13)] = about(
        "How many of its cards are on the foundation from the start.", 0
    )
    first_pass_from: Columns | None = about(
        "Until the first redeal, the foundation takes cards only from these columns.", None
    )


class FoundationRules(Struct):
    build: Literal["up", "up-or-down", "whole-suit", "neighbours", "cycle", "discard", "pairs"] = (
        about('What the foundations take. "Kinds of foundation" explains each value.', "up")
    )
    base: Annotated[str, Within(pattern=BASE)] | None = about(
        'Where the foundations begin. A rank such as "K" is the base rank, with which each of '
        'them starts. A card such as "AS" sets that rank and starts on a foundation. With '
        '"dealt", a card of the shuffled pack does so.',
        None,
    )
    started: bool = about("Whether all cards of the base rank start on the foundations.", False)
    wraps: bool = about(
        'With "neighbours", whether king and ace may be played on each other.', False
    )
    cycle: Ranks = about(
        'With "cycle", every rank in the order in which the foundation takes them.', ""
    )
    is_waste: bool = about(
        'With "neighbours", whether moves and positions call the foundation the waste, as in '
        "TriPeaks.",
        False,
    )
    leaves: Literal["alone", "by-choice", "at-once"] = about(
        'With "whole-suit", how a finished suit leaves. "alone" lets the player remove it once '
        'it is alone in its column, and "by-choice" also when it lies on other cards. With '
        '"at-once" it leaves automatically.',
        "alone",
    )
    overlap: bool = about(
        'With "pairs", whether a free card of the grid may be paired with a card that only it '
        "still covers.",
        False,
    )
    piles: Annotated[tuple[ListedFoundations, ...], Within(max_length=MOST_FOUNDATIONS)] = about(
        "Lists the foundations one by one, instead of `build`. Each entry is a table with "
        "`ranks`, and perhaps `suits`, `started` and `first_pass_from`.",
        (),
    )
    returns: bool | Literal["anywhere"] = about(
        'With true, a foundation\'s top card may move back to a column. With "anywhere", it may '
        "also move to a cell, or to another foundation that takes it.",
        False,
    )

    @property
    def base_rank(self) -> str | None:
        """The rank with which the foundations start, if `base` names it or a card of it."""
        return None if self.base in (None, "dealt") else str(self.base)[0]

    @property
    def base_card(self) -> Card | None:
        return CARDS.get(self.base or "")

    @property
    def starts_with_one_card(self) -> bool:
        return self.base == "dealt" or self.base_card is not None


Spots = Annotated[
    tuple[tuple[Annotated[float, Within(ge=0, le=30)], Annotated[float, Within(ge=0, le=30)]], ...],
    Within(max_length=104),
]


class Picture(Struct):
    spots: dict[Literal["tableau", "foundations", "reserve", "cells", "stock", "waste"], Spots] = (
        about(
            "Where the piles lie. For `tableau`, `foundations`, `reserve`, `cells`, `stock` or "
            "`waste`, it lists the [x, y] of each pile, in card widths and card heights."
        )
    )
    spread: Literal["down", "right", "none"] = about(
        'Whether the cards of a column are fanned "down" or to the "right". With "none" they lie '
        "in a squared pile.",
        "down",
    )
    room: Annotated[float, Within(ge=0, le=30)] | None = about(
        "How far a column may be fanned, in card heights or card widths.", None
    )


class RuleOption(Option):
    sets: str = about('The key that the option changes, such as "stock.draw".')
    means: Annotated[dict[str, bool | int | str], Within(max_length=32)] = about(
        "Maps a choice to the value that it gives the key, where the two differ.", {}
    )

    def key_value(self, choice: OptionValue) -> OptionValue:
        return self.means.get(choice, choice) if isinstance(choice, str) else choice

    def choice_for(self, key_value: OptionValue) -> OptionValue:
        return next((name for name, value in self.means.items() if value == key_value), key_value)


class RedealPoints(Struct):
    draw: Annotated[int, Within(ge=1, le=7)] = about(
        "The entry applies only when `stock.draw` has this value."
    )
    free_passes: Annotated[int, Within(ge=1, le=1000)] = about(
        "How many passes through the stock are free."
    )
    points: Points = about("The points for each redeal after the free passes.")


class Scoring(Struct):
    text: Prose = about("A description of the scoring.", "")
    source: Prose = about("Where the scoring comes from.", "")
    aliases: Annotated[tuple[Name, ...], Within(max_length=16)] = about(
        "Other names for the scoring.", ()
    )
    start: Points = about("The score before the first move.", 0)
    card_home: Points = about("The points for each card that is home at the end.", 0)
    suit_home: Points = about(
        "The points for each full suit's worth of cards that is home at the end.", 0
    )
    card_left: Points = about(
        "The points for each card that would still have to go home for a win.", 0
    )
    move: Points = about("The points for each move, including draws and redeals.", 0)
    play: Points = about("The points for each move to a foundation.", 0)
    take_back: Points = about("The points for each move from a foundation.", 0)
    build_from_waste: Points = about("The points for each move from the waste to a column.", 0)
    turn_up: Points = about("The points for each face-down card of a column that is turned up.", 0)
    redeals: Annotated[tuple[RedealPoints, ...], Within(max_length=7)] = about(
        "What redeals cost.", ()
    )
    lowest: Points | None = about(
        "A floor for `start` plus the points for moves. The points for cards are added after it.",
        None,
    )


class RuleFile(Struct):
    format: Literal[1] = about("The version of the file format.")
    name: Annotated[Prose, Within(min_length=1, max_length=80)] = about("The name of the game.")
    id: Name | None = about(
        "The game's id in results. By default it is made from the file's name, or from `name` if "
        "there is no file.",
        None,
    )
    extends: Annotated[str, Within(max_length=200)] | None = about(
        "The id of a built-in game that supplies every rule that this file leaves out.", None
    )
    rules: Annotated[dict[str, OptionValue], Within(max_length=16)] = about(
        "Values for the options of the game that this file extends.", {}
    )
    aliases: Annotated[tuple[Name, ...], Within(max_length=16)] = about(
        "Other names for the game.", ()
    )
    text: Prose = about("A description of the rules. By default one is written from the keys.", "")
    source: Prose = about("Where the rules come from.", "")
    note: Prose = about("A remark that is added to every result for this game.", "")
    pack: PackRules = PackRules()
    tableau: TableauRules = TableauRules()
    grid: GridRules | None = None
    deal: DealRules = DealRules()
    stock: StockRules | None = None
    gather: GatherRules | None = None
    reserve: ReserveRules | None = None
    cells: CellRules | None = None
    foundations: FoundationRules = FoundationRules()
    picture: Picture | None = None
    options: Annotated[dict[Name, RuleOption], Within(max_length=16)] = field({})
    presets: Annotated[dict[Name, Preset], Within(max_length=64)] = field({})
    scorings: Annotated[dict[Name, Scoring], Within(max_length=16)] = field({})

    @property
    def locked_cards(self) -> int:
        return self.reserve.cards if self.reserve and self.reserve.kind == "locked" else 0
