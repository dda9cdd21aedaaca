"""What every registered game must do. Registering a game is all that it takes to be tested."""

import random
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from itertools import permutations
from operator import getitem
from pathlib import Path

import pytest

import winnable
from tests.support.endgames import random_play
from tests.support.oracle import TooLargeError, fewest_moves
from tests.support.players import follow_hints
from tests.support.variants import other_rules
from winnable.layouts.deals.numbers import DealNumber
from winnable.layouts.formats import read_board, read_board_of
from winnable.layouts.formats.context import Answers
from winnable.layouts.games.registry import find_game, game_ids
from winnable.layouts.moves import Move, Pair, read_move
from winnable.layouts.position import read_position
from winnable.layouts.text.describe import move_in_words, rules_in_words


def variants():
    """Each game as it comes, and with each option at other values."""
    for game_id in game_ids():
        game = find_game(game_id)
        yield pytest.param(game, id=game_id)
        for rules in other_rules(game):
            name = f"{game_id}-{rules_in_words(rules)}"
            yield pytest.param(find_game(game_id, rules), id=name, marks=pytest.mark.thorough)


def some_positions(game, deals, moves):
    for number in range(1, deals + 1):
        start = DealNumber("pysol", number).position(game)
        yield from random_play(game, start, random.Random(number), moves)


def endings(game_id):
    """The last positions of some wins under the game's usual rules, as if in the first pass."""
    game = find_game(game_id)
    for deal in winnable.iter_deals(game_id, count=10, seed=1, par=False):
        for left in range(10, 0, -1):
            yield replace(game.play(deal.position, deal.moves[:-left]), pass_=1)


def some_win(game):
    """A position and a winning line: a whole deal, or an ending where deals are hardly ever won."""
    game_id, keys = game.about.id, {"rules": game.rules, "max_nodes": 40_000, "timeout": 600}
    if deals := winnable.generate(game_id, seed=1, par=False, **keys).deals:
        return deals[0].position, deals[0].moves
    for ending in endings(game_id):
        with suppress(winnable.InputError):  # these rules may not allow the position
            if moves := winnable.solve(game_id, position=ending, **keys).moves:
                return game.check(ending), moves
    raise AssertionError("no win was found")


def some_loss(game):
    """A position from random play that the oracle finds lost."""
    for number in range(1, 100):
        start = DealNumber("pysol", number).position(game)
        position = random_play(game, start, random.Random(number), 600)[-1]
        with suppress(TooLargeError):
            if fewest_moves(game, position, 200) is None:
                return position
    raise AssertionError("no loss was found")


@pytest.mark.parametrize("game", list(variants()))
class TestEveryVariant:
    def test_play_keeps_positions_valid_and_they_read_back(self, game):
        positions = list(some_positions(game, deals=2, moves=60))
        for position in positions:
            assert game.check(position) == position
        for position in positions[::3]:  # Reading is slow, and neighbours differ little.
            assert game.check(read_position(position.to_json())) == position
            assert read_board_of(game, str(position), Answers()).position == position
            assert game.check(eval(repr(position), {"read_board": read_board})) == position

    def test_moves_are_distinct_and_read_back(self, game):
        for position in some_positions(game, deals=2, moves=60):
            moves = game.legal_moves(position)
            assert len({move_in_words(move) for move in moves}) == len(moves)
            assert [read_move(str(move)) for move in moves] == moves
            assert [read_move(move.to_json()) for move in moves] == moves

    def test_wins_are_won(self, game):
        """Unlike the solver's own replay, this looks for each move among the listed ones."""
        if game.rules.get("max_swaps") == 0:  # there is no line to check
            assert game.legal_moves(DealNumber("pysol", 1).position(game)) == []
            return
        position, moves = some_win(game)
        for move in moves:
            assert not game.is_won(position)
            assert move in game.legal_moves(position), position
            position = game.play(position, [move])
        assert game.is_won(position)
        assert game.check(position) == position
        assert winnable.solve(game.about.id, rules=game.rules, position=position).moves == []


@pytest.mark.thorough
@pytest.mark.parametrize("game_id", game_ids())
def test_every_verb_works(game_id):
    game, found = find_game(game_id), winnable.generate(game_id, seed=1).deals[0]
    keys = {"deal": found.deal, "max_nodes": 50_000}
    assert winnable.verify(game_id, deal=found.deal, moves=found.moves).won
    assert winnable.rate(game_id, **keys).verdict == "solvable"
    assert winnable.review(game_id, moves=found.moves[:-1], **keys).losing_move is None
    late = game.play(found.position, found.moves[:-40])
    assert follow_hints(game, late)
    options = winnable.hint(game_id, position=late, all=True, max_nodes=100_000).options
    assert "solvable" in [option.verdict for option in options]
    assert len(winnable.solve(game_id, position=late, shortest=True, max_nodes=20_000).moves) <= 200
    # With a single node the search seldom finds the win, so a false deadlock would be believed.
    for made in range(0, len(found.moves), 5):
        explained = winnable.explain(
            game_id, deal=found.deal, moves=found.moves[:made], max_nodes=1
        )
        assert (explained.proof, explained.cards) == (None, None)
        assert explained.verdict != "unsolvable"


@pytest.mark.thorough
@pytest.mark.parametrize("game_id", game_ids())
def test_a_loss_is_explained(game_id):
    rules = {"max_swaps": 1} if game_id == "puzzle" else {}  # else it is never lost
    position = some_loss(find_game(game_id, rules))
    explained = winnable.explain(game_id, rules=rules, position=position, max_nodes=50_000)
    assert explained.verdict == "unsolvable"
    assert explained.proof in ("deadlock", "constraints", "search")
    assert explained.cards or explained.proof == "search"
    assert explained.text.count(".") <= 3
    assert set(explained.cards) <= set(position.cards_in_play())


def test_no_rules_have_markup_since_the_page_shows_them_as_they_are():
    assert [game_id for game_id in game_ids() if "`" in find_game(game_id).about.text] == []


@pytest.mark.parametrize("game_id", game_ids())
def test_each_card_in_play_has_a_place_on_the_table(game_id):
    game = find_game(game_id)
    for position in list(some_positions(game, deals=1, moves=60))[::20]:
        shown, data = [], position.to_json()
        for place in (place for place in game.places() if place.path[0] != "foundations"):
            with suppress(IndexError):
                found = reduce(getitem, place.path, data)
                shown += [found] if isinstance(found, str) else found
        assert sorted(card for card in shown if card != "--") == sorted(position.cards_in_play())


@pytest.mark.thorough
@pytest.mark.parametrize("game_id", game_ids())
def test_exactly_the_listed_moves_can_be_played(game_id):
    game = find_game(game_id)
    positions = list(some_positions(game, deals=2, moves=80))
    seen = [move for position in positions for move in game.legal_moves(position)]
    piles = {pile for move in seen for pile in move[:2]} | {"f", "t20", "cell"}
    cards = {move.card for move in seen}
    piles = piles if len(piles) < 30 else {pile for move in seen[:40] for pile in move[:2]}
    for position in positions[:: len(positions) // 2 + 1]:
        reached, moves = set(), [Move(a, b, card) for a in piles for b in piles for card in cards]
        if any(move.with_ for move in seen):
            pairs = permutations(position.cards_in_play(), 2)
            moves += [Pair(pile, "f", *pair) for pair in pairs for pile in piles]
        for move in moves:
            with suppress(winnable.IllegalMoveError):
                reached.add(game.play(position, [move]))
        tried = [move for move in game.legal_moves(position) if piles.issuperset(move[:2])]
        assert reached == {game.play(position, [move]) for move in tried}


@pytest.mark.parametrize("game_id", game_ids())
def test_playthrough(game_id, pinned):
    """A change of rules shows as a diff of these files."""
    game = find_game(game_id)
    position = DealNumber("pysol", 1).position(game)
    lines = [str(position), ""]
    for turn in range(20):
        if moves := game.legal_moves(position):
            move = moves[7 * turn % len(moves)]
            lines.append(f"{move}    of {', '.join(map(str, moves[:8]))}{', …' * (len(moves) > 8)}")
            position = game.play(position, [move])
    text = "\n".join([*lines, "", str(position), ""])
    pinned(Path(__file__).with_name("playthroughs") / f"{game_id}.txt", text)
