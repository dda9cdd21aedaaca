"""A rule file's rules in words, made from its keys alone, so that its author can read them back."""

from collections.abc import Iterable, Iterator

from winnable.layouts.cards import RANKS, SUIT_NAMES, SUITS, pretty_rank
from winnable.layouts.rules.counting import cards_for_stock, pack_of, ranks_of
from winnable.layouts.rules.schema import ANY_SUIT, ListedFoundations, RuleFile
from winnable.layouts.rules.tableau import BUILDING_IN_WORDS
from winnable.layouts.text.english import capitalised, counted, join_words

RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
RUNS: dict[bool | str, str] = {
    False: "Cards move one at a time.",
    True: "A built run may move as a unit, and so may its upper part.",
    "same-suit": "A built run may move as a unit if it is all of one suit.",
    "same-colour": "A built run may move as a unit if it is all of one colour.",
    "alternate-colours": "A built run may move as a unit if it alternates in colour.",
    "whole": "Only a whole column may move to another, and only if it is one built run.",
    "top-or-whole": "A top card may move, and so may a whole column that is one built run.",
    "longest": "A built run moves as a unit, and is never split between columns.",
    "any-pile": "Any face-up card may move with all the cards on it, in order or not.",
}
REFILLS = {
    "reserve": "A space is filled at once from the reserve, until that is empty.",
    "waste": "A space is filled at once from the waste, or from the stock if the waste is empty.",
}
RESERVES = {
    "open": "Any of them can be played.",
    "pile": "Only the top one can be played.",
    "secret": "Any of them can be played once the stock is empty.",
    "locked": "Each lies under a foundation of its own, and can be played once that is full.",
}
WAITS = {
    "stuck": "no card can go to a foundation",
    "placed": "the waste is empty",
    "no-move": "no move is left, apart from moving a whole column to a space",
}
SUITS_LEAVE = {
    "alone": "may go to a foundation when it is alone in its column",
    "by-choice": "may go to a foundation, even from on top of other cards",
    "at-once": "goes to a foundation automatically",
}


def rules_in_paragraphs(file: RuleFile) -> list[str]:
    parts = [_pack, _grid, _columns, _reserve_and_cells, _stock, _gather, _foundations, _deal]
    return [text for part in parts if (text := " ".join(part(file)))]


def _rank(rank: str) -> str:
    return RANK_NAMES.get(rank, rank)


def _a_card_of(rank: str) -> str:
    return f"{'an' if rank in 'A8' else 'a'} {_rank(rank)}"


def _so_many(cards: int) -> str:
    """The words that follow "the first" or "the last": `card`, or `3 cards`."""
    return "card" if cards == 1 else f"{cards} cards"


def _ranks(ranks: Iterable[str]) -> str:
    return " ".join(map(pretty_rank, ranks))


def _columns_named(numbers: tuple[int, ...]) -> str:
    return f"{'column' if len(numbers) == 1 else 'columns'} {join_words(numbers)}"


def _pack(file: RuleFile) -> Iterator[str]:
    pack, ranks = file.pack, ranks_of(file)
    packs = "one pack" if pack.copies == 1 else "two packs"
    suits = "" if pack.suits == len(SUITS) else f" in {counted(pack.suits, 'suit')}"
    with_ranks = f", with the ranks {_ranks(ranks)}" if len(ranks) < len(RANKS) else ""
    yield f"There are {len(pack_of(file))} cards: {packs}{suits}{with_ranks}."


def _grid(file: RuleFile) -> Iterator[str]:
    if not file.grid:
        return
    rows = join_words(len(row) for row in file.grid.offsets)
    yield f"A grid has {counted(file.grid.places, 'card')}, in rows of {rows}."
    yield "A card is free once the cards of the next row that overlap it have gone."
    if file.grid.hidden:
        yield "Until then it lies face down."


def _columns(file: RuleFile) -> Iterator[str]:
    if not file.tableau.columns:
        return
    yield _dealt_columns(file)
    yield from _building(file)
    yield from _spaces(file)
    if most := file.tableau.most_cards:
        yield f"No move may make a column longer than {counted(most, 'card')}."
    if closed := file.tableau.closed:
        yield f"No card may be put on {_columns_named(closed)}."


def _dealt_columns(file: RuleFile) -> str:
    tableau = file.tableau
    heights = tableau.heights
    columns = (
        f"There {'is' if tableau.columns == 1 else 'are'} {counted(tableau.columns, 'column')}"
    )
    if file.deal.splits_at_kings:
        return f"{columns}, which take the whole pack face up: each king starts a new one."
    if not any(heights):
        return f"{columns}, empty at first."
    sizes = (
        counted(heights[0], "card") if len(set(heights)) == 1 else f"{join_words(heights)} cards"
    )
    if tableau.hidden is True:
        return f"{columns} of {sizes}, with only the top ones face up."
    if any(tableau.face_down):
        return f"{columns} of {sizes}, of which {join_words(tableau.face_down)} lie face down."
    return f"{columns} of {sizes}, all face up."


def _building(file: RuleFile) -> Iterator[str]:
    tableau, ranks = file.tableau, ranks_of(file)
    if tableau.build == "nothing":
        yield "No card is built on another."
        if tableau.spaces == "nothing":
            return
    elif tableau.build == "anything":
        yield "Any card may be built on any other."
    else:
        way = BUILDING_IN_WORDS[tableau.build].format(direction=tableau.direction.replace("-", " "))
        yield f"Columns build {way}."
    if tableau.wraps and "{direction}" in BUILDING_IN_WORDS[tableau.build]:
        ends = f"{capitalised(_rank(ranks[-1]))} and {_rank(ranks[0])} are neighbours"
        but = ", but the base rank and the one below it are not"
        yield f"{ends}{but if tableau.wraps == 'from-base' else ''}."
    yield RUNS[tableau.groups] if tableau.between_columns else "No card moves between columns."


def _spaces(file: RuleFile) -> Iterator[str]:
    tableau = file.tableau
    if tableau.refill:
        yield REFILLS[tableau.refill]
    last_rank = "a card of the rank that ends a foundation"
    king = last_rank if tableau.wraps == "from-base" else _a_card_of(ranks_of(file)[-1])
    yield {
        "any": "Any card may fill a space.",
        "kings": f"Only {king} may fill a space.",
        "last-rank": f"Only {last_rank} may fill a space.",
        "waste": "Only a card from the waste may fill a space.",
        "nothing": "No card may be moved to a space.",
    }[tableau.spaces]


def _reserve_and_cells(file: RuleFile) -> Iterator[str]:
    if reserve := file.reserve:
        yield f"The reserve has {counted(reserve.cards, 'card')}."
        yield RESERVES[reserve.kind]
        if reserve.refill:
            yield (
                "A card that leaves it is replaced at once from the waste, or else from the stock."
            )
    if (cells := file.cells) and cells.count:
        dealt = f", and the deal fills {cells.dealt}" if cells.dealt else ""
        hold = "holds one card" if cells.count == 1 else "hold one card each"
        yield f"{counted(cells.count, 'cell')} {hold}{dealt}."
        if cells.locked:
            yield "A card leaves a cell only while a closed column is empty."


def _stock(file: RuleFile) -> Iterator[str]:
    if not (stock := file.stock):
        return
    yield f"The stock has {counted(cards_for_stock(file), 'card')}."
    if stock.top_in_play:
        yield "Its top card is in play."
    if stock.to == "nowhere":
        yield "It is never drawn."
        return
    if stock.to == "waste":
        in_words = {None: "any number of passes", 1: "one pass"}
        passes = in_words.get(stock.passes, f"{stock.passes} passes")
        yield f"A draw turns {counted(stock.draw, 'card')} onto the waste, in {passes}."
        yield "The top card of the waste is in play."
    elif stock.to == "columns":
        yield "A draw deals one card onto each column."
    else:
        yield "A draw puts one card on the foundation, whether it fits or not."
    if stock.aside:
        aside = counted(stock.aside, "card")
        yield f"In all but the last pass, it then puts {aside} in the reserve."
    conditions = [WAITS[stock.when]] if stock.when != "any" else []
    if not stock.with_space:
        conditions.append("no column is empty")
    if conditions:
        yield f"A draw is allowed only when {join_words(conditions)}."


def _gather(file: RuleFile) -> Iterator[str]:
    gather = file.gather
    if not gather or gather.redeals == 0:
        return
    if gather.redeals is None:
        yield "The columns may be gathered and dealt again any number of times."
    else:
        times = {1: "once", 2: "twice"}.get(gather.redeals, f"{gather.redeals} times")
        yield f"The columns may be gathered and dealt again {times}."
    waits = ["the stock is empty"] if file.stock else []
    if gather.when != "any":
        waits.append(WAITS[gather.when])
    if waits:
        yield f"That is allowed only when {join_words(waits)}."
    end = "top" if gather.order == "top-down" else "bottom"
    if gather.order == "shuffled":
        yield "The cards are shuffled first."
    elif gather.closes_up:
        height = counted(max(*file.tableau.heights, 1), "card")
        yield f"They are picked up from left to right, each from its {end}."
        yield f"Columns of {height} are laid down in the same way."
    else:
        yield f"They are picked up from right to left, each from its {end}."


def _foundations(file: RuleFile) -> Iterator[str]:
    rules = file.foundations
    if rules.piles:
        yield from map(_listed_foundations, rules.piles)
    else:
        yield from _kind_of_foundation(file)
    if rules.returns:
        elsewhere = ", a cell or another foundation" if rules.returns == "anywhere" else ""
        yield f"A foundation's top card may come back to a column{elsewhere}."
    if rules.build == "discard":
        yield f"The game is won when only the {_rank(ranks_of(file)[-1])}s are left."
    elif file.stock and file.stock.may_remain:
        yield "The game is won when no card is left outside the stock and the waste."
    else:
        yield "The game is won when no card is left in play."


def _listed_foundations(pile: ListedFoundations) -> str:
    subject = counted(len(pile.suits), "foundation")
    if ANY_SUIT in pile.suits:
        suits = "in any suit"
    else:
        suits = f"in {join_words(SUIT_NAMES[suit] for suit in pile.suits)}"
    text = f"{subject} {'takes' if len(pile.suits) == 1 else 'take'} {_ranks(pile.ranks)}, {suits}"
    if pile.started:
        text += f", and the deal lays out the first {_so_many(pile.started)}"
    if pile.first_pass_from is not None:
        sources = _columns_named(pile.first_pass_from) if pile.first_pass_from else "no pile"
        text += f"; before the first redeal, only from {sources}"
    return f"{text}."


def _kind_of_foundation(file: RuleFile) -> Iterator[str]:
    rules, ranks = file.foundations, ranks_of(file)
    lowest, highest = _rank(ranks[0]), _rank(ranks[-1])
    match rules.build:
        case "up" | "up-or-down":
            yield from _foundations_in_suit(file)
        case "whole-suit":
            yield f"A whole suit, from {highest} to {lowest}, {SUITS_LEAVE[rules.leaves]}."
        case "discard":
            yield "A column's top card may be discarded if another shows a higher card of its suit."
        case "pairs":
            king = _a_card_of(ranks[-1])
            yield f"Two free cards leave together if their ranks add up to that of {king}."
            yield f"{capitalised(king)} leaves alone."
            if rules.overlap:
                yield "A free card may also be paired with a card that only it still covers."
        case "neighbours":
            name = "the waste" if rules.is_waste else "the only foundation"
            yield f"{_first_card(file)} starts {name}."
            yield "It takes the next rank up or down, in any suit."
            are = "are" if rules.wraps else "are not"
            yield f"{capitalised(highest)} and {lowest} {are} neighbours there."
        case "cycle":
            yield f"{_first_card(file)} starts the only foundation."
            yield f"It takes the ranks {_ranks(rules.cycle)} in any suit, and then starts over."


def _first_card(file: RuleFile) -> str:
    card = file.foundations.base_card
    return f"The {card.pretty}" if card else "A card of the deal"


def _foundations_in_suit(file: RuleFile) -> Iterator[str]:
    rules, ranks = file.foundations, ranks_of(file)
    base = "the base rank" if rules.base == "dealt" else f"the {_rank(rules.base_rank or ranks[0])}"
    text = f"{len(SUITS) * file.pack.copies} foundations go up in suit from {base}"
    if rules.base == "dealt" or rules.base_rank not in (None, ranks[0]):
        text += f", with the {_rank(ranks[0])} after the {_rank(ranks[-1])}"
    yield f"{text}."
    if rules.build == "up-or-down":
        yield "They may all go down instead: the first card that is played there decides."
    if rules.base == "dealt":
        yield "A card of the deal sets that rank, and starts the first foundation."
    elif rules.base_card:
        yield f"{_first_card(file)} starts the first foundation."
    if rules.started:
        buried = file.deal.buried
        but = f", except for the last {_so_many(buried)}, which the deal lays out first"
        yield f"All cards of that rank start on the foundations{but if buried else ''}."


def _deal(file: RuleFile) -> Iterator[str]:
    """Describes only what is unusual about the deal, since a diagram of one shows the rest."""
    deal = file.deal
    ways = {
        "starts from the last card of the pack": deal.backwards,
        "takes out the last card that could start a foundation": deal.takes == "last",
        f"lays out the {'base card' if deal.first == 'base' else deal.first} first": (
            deal.first != "tableau"
        ),
        "takes out a king for column 1": deal.by == "kings-first",
        "goes column by column": deal.by == "columns",
        "goes from right to left": deal.start == "right",
        "lays all face-down cards first": deal.hidden_first,
        "lays the top cards last": deal.tops_last,
        "lays the grid after the columns": deal.grid_last,
        "sinks each king to the bottom of its column": deal.sinks_kings,
    }
    if chosen := [words for words, is_chosen in ways.items() if is_chosen]:
        yield f"The deal {join_words(chosen)}."
