"""A building game: any game that a rule file describes."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from operator import attrgetter
from typing import Self, cast

from winnable.layouts.building import goals
from winnable.layouts.building.check_position import check_position
from winnable.layouts.building.compiled_referee import compiled_referee
from winnable.layouts.building.deal import Deal
from winnable.layouts.building.referee import Referee
from winnable.layouts.building.refusals import refusal_in_words
from winnable.layouts.building.visibility import as_seen
from winnable.layouts.cards import NO_CARD, SUITS, Card
from winnable.layouts.display.arrange import places_of
from winnable.layouts.display.places import Place
from winnable.layouts.errors import IllegalMoveError, InputError, quote
from winnable.layouts.game import SHUFFLE_NOTE, About, Game
from winnable.layouts.goal import Goal
from winnable.layouts.moves import Move, MovePattern
from winnable.layouts.position import Position
from winnable.layouts.rules.checks import SECTIONS, changed, option_values
from winnable.layouts.rules.compile import compile_rules
from winnable.layouts.rules.counting import DEALT_SUITS
from winnable.layouts.rules.form import Form, Group
from winnable.layouts.rules.options import OptionValue
from winnable.layouts.rules.schema import RuleFile

#: How many copies with a goal are cached. A search for the most cards home tries each count.
GOALS_KEPT = 128


class BuildingGame(Game):
    has_goals = True

    def __init__(self, game_id: str, file: RuleFile) -> None:
        self.file = file
        self.about = About(
            game_id,
            file.name,
            file.text,
            file.source,
            file.options,
            file.presets,
            file.aliases,
            file.scorings,
        )
        self.rules = option_values(file)
        self._form_for = cache(partial(compile_rules, file))
        #: The normal form, as far as it is the same in every position. See also `form_at`.
        self.form = self._form_for("", "", self._suits_of(Position()))
        self.pack = self.form.pack.cards
        self.passes = self.form.passes
        self._deal = Deal(file, self.form)
        self._with_goal = lru_cache(GOALS_KEPT)(self._copy_with_goal)
        will_shuffle = self.form.shuffles and self.form.passes != 1
        self.note = file.note or (SHUFFLE_NOTE if will_shuffle else None)

    def signed_rules(self) -> object:
        # The signature keys stored data, so it comes from the file: the normal form may change.
        rules = self.file.model_dump(include={"format", *SECTIONS}, exclude_defaults=True)
        return [rules, self.goal.to_json()] if self.goal else rules

    def rules_in_paragraphs(self) -> list[str]:
        from winnable.layouts.rules.in_words import rules_in_paragraphs  # slow to import

        return rules_in_paragraphs(self.file)

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, (self.about.id, self.file.model_dump_json(), self.goal)

    def form_at(self, position: Position) -> Form:
        """The normal form for the position's base rank, direction and suits."""
        return self._form_for(position.base, position.direction, self._suits_of(position))

    def _suits_of(self, position: Position) -> str:
        """The suits in use. With fewer than four, those that the position has the most cards of."""
        wanted = self.file.pack.suits
        if wanted == len(SUITS):
            return SUITS
        cards = Counter(map(attrgetter("suit"), (*position.cards_in_play(), *position.foundations)))
        seen = [suit for suit, _ in cards.most_common() if suit in SUITS]
        candidates = list(dict.fromkeys([*seen, *DEALT_SUITS[wanted]]))
        return "".join(sorted(candidates[:wanted]))

    def with_rules(self, changes: Mapping[str, OptionValue]) -> Self:
        options = self.file.options
        keys = {options[name].sets: options[name].key_value(each) for name, each in changes.items()}
        return type(self)(self.about.id, changed(self.file, keys))

    def with_goal(self, goal: Goal | None) -> Self:
        return self if goal == self.goal else cast(Self, self._with_goal(goal))

    def _copy_with_goal(self, goal: Goal | None) -> Self:
        """A copy of the game with the goal.

        Each copy shares `_with_goal` and its cache with the original, so `self` here never has a
        goal.
        """
        if goal is None:
            return self
        if goal.home > self.most_home:
            raise InputError(
                f"The goal asks for {quote(goal.home)} cards home, "
                f"but a won game of {self.about.name} has {self.most_home}."
            )

        def form_for(base: str, direction: str, suits: str) -> Form:
            form = self._form_for(base, direction, suits)
            lesser = goals.compile_goal(goal, form, self._cards_that_count)
            return replace(form, goal=replace(form.goal, lesser=lesser))

        game = object.__new__(type(self))
        vars(game).update(vars(self))
        vars(game).pop("signature", None)  # it is cached, and covers the goal
        game.goal, game._form_for = goal, cache(form_for)
        return game

    @cached_property
    def _cards_that_count(self) -> int:
        if goals.counts_talon(self.form):
            return len(self.pack)
        return goals.count_left(self.form, self.cards_by_group(self.deal(self.pack)))

    @property
    def most_home(self) -> int:
        may_remain = self.form.goal.may_remain.get(Group.TABLEAU, ())
        return self._cards_that_count - sum(card in may_remain for card in self.pack)

    def cards_home(self, position: Position) -> int:
        left = goals.count_left(self.form, self.cards_by_group(position))
        return max(self._cards_that_count - left, 0)

    def deal(self, cards: Sequence[Card]) -> Position:
        return self._settled(self._deal.lay_out(cards))

    def _settled(self, position: Position) -> Position:
        """The position after any finished suits that leave automatically have left."""
        if not self.form.removes_suits_at_once:
            return position
        referee = Referee(self.form_at, position)
        referee.remove_finished_suits()
        return referee.table.position()

    def check(self, position: Position) -> Position:
        """If the base or the direction is left out, the first that fits the cards is filled in."""
        errors = []
        for candidate in self._completions(position):
            # The check refuses a base or a direction in a game that has none.
            keys = self.form.position_keys
            base = candidate.base if "base" in keys else ""
            direction = candidate.direction if "direction" in keys else ""
            form = self._form_for(base, direction, self._suits_of(position))
            try:
                return self._settled(check_position(candidate, form))
            except InputError as error:
                errors.append(error)
        raise errors[0]

    def _completions(self, position: Position) -> list[Position]:
        """The position with each base and direction that it may mean, the likeliest first."""
        keys, ranks = self.form.position_keys, self.form.pack.order
        if position.base and position.base not in ranks:
            raise InputError(f"The base {quote(position.base)} is not a rank of this game.")
        if "base" not in keys and "direction" not in keys:
            return [position]
        bases, directions = [position.base], [position.direction]
        if "base" in keys and not position.base:
            top_ranks = [top[0] for top in position.foundations if top[0] in ranks]
            bases = list(dict.fromkeys([*top_ranks, *ranks]))
        if "direction" in keys and not position.direction:
            directions = ["", "up", "down"]
        return [
            replace(position, base=base, direction=direction)
            for base in bases
            for direction in directions
        ]

    def legal_moves(self, position: Position) -> list[Move]:
        return Referee(self.form_at, position).legal_moves()

    def moves_like(self, position: Position, pattern: MovePattern) -> list[Move]:
        return list(Referee(self.form_at, position).card_moves(pattern))

    def play(self, position: Position, moves: Iterable[Move]) -> Position:
        referee = Referee(self.form_at, position)
        for index, move in enumerate(moves, 1):
            if refusal := referee.play(move):
                raise IllegalMoveError(index, str(move), refusal_in_words(referee, move, refusal))
        return referee.table.position()

    def is_won(self, position: Position) -> bool:
        if self.goal:
            form = self.form_at(position)
            assert form.goal.lesser
            return goals.meets(form.goal.lesser, form, self.cards_by_group(position))
        may_remain = self.form.goal.may_remain
        if not may_remain and not self.form.foundations.are_called_waste:
            return next(position.cards_in_play(), None) is None
        for group, cards in self.cards_by_group(position).items():
            allowed = may_remain.get(group, frozenset())
            # Where every card may remain, so may one that the player has not seen.
            if not allowed.issuperset(cards) and not allowed.issuperset(self.pack):
                return False
        return True

    def confirms_win(self, position: Position, moves: list[Move]) -> bool:
        referee = None if self.goal else compiled_referee(self.form_at(position))
        return referee is not None and referee.play(position, moves) is True

    def cards_by_group(self, position: Position) -> dict[Group, Sequence[Card]]:
        """The cards that are still in play. Those on a foundation called the waste are not."""
        return {
            Group.TABLEAU: [card for column in position.tableau for card in column],
            Group.GRID: [card for row in position.grid for card in row if card != NO_CARD],
            Group.RESERVE: position.reserve,
            Group.LOCKED: [card for card in position.locked if card != NO_CARD],
            Group.STOCK: position.stock,
            Group.WASTE: () if self.form.foundations.are_called_waste else position.waste,
            Group.CELLS: position.cells,
        }

    def seen(self, position: Position, after_redeal: bool) -> Position:
        return as_seen(self.form, position, after_redeal)

    def will_shuffle(self, position: Position) -> bool:
        return self.form.shuffles and position.pass_ != self.form.passes

    def places(self) -> list[Place]:
        return places_of(self.file, self.form, self.deal(self.pack))

    def essence(self, position: Position) -> Position:
        tops = position.foundations
        return replace(
            position,
            foundations=tops if self.form.foundations.are_numbered else tuple(sorted(tops)),
            waste=position.waste[-1:] if self.form.foundations.are_called_waste else position.waste,
            cells=tuple(sorted(position.cells)),
            pass_=position.pass_ if self.form.passes else 1,
        )


@lru_cache(maxsize=16)
def _rebuilt(game_id: str, file: str, goal: Goal | None) -> BuildingGame:
    """A process that is sent the same game again and again compiles it once."""
    return BuildingGame(game_id, RuleFile.model_validate(json.loads(file))).with_goal(goal)
