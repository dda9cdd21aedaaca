"""The score of a line. A game's scorings are data in its rule file."""

from collections.abc import Sequence

from winnable.layouts.building.game import BuildingGame
from winnable.layouts.building.referee import Referee
from winnable.layouts.building.routes import name_of_foundations
from winnable.layouts.errors import InputError, quote
from winnable.layouts.game import Game
from winnable.layouts.moves import DRAW, FOUNDATION, REDEAL, WASTE, Move
from winnable.layouts.position import Position
from winnable.layouts.rules.schema import Scoring
from winnable.layouts.text.normalise import find_name


def scoring_name(game: Game, given: str | None, preset: str | None) -> str | None:
    """The game's own name for the given scoring. If none is given, that of the preset, if any."""
    about = game.about
    if given is None:
        presets = about.presets
        return None if preset is None else presets[find_name("preset", preset, presets)].scoring
    if not about.scorings:
        raise InputError(
            f"{about.name} has no scoring {quote(given)}, nor any other. A rule file can add one."
        )
    names = {
        alias: name for name, each in about.scorings.items() for alias in (name, *each.aliases)
    }
    return names[find_name("scoring", given, names)]


def counts_only_cards_home(scoring: Scoring) -> bool:
    """Whether `score_for_cards` is the whole score, however the cards got home."""
    by_moves = (scoring.move, scoring.play, scoring.take_back, scoring.build_from_waste)
    # A floor above the starting score adds points at the first move.
    floor_adds_points = scoring.lowest is not None and scoring.lowest > scoring.start
    return not (any(by_moves) or scoring.turn_up or scoring.redeals or floor_adds_points)


def score_for_cards(game: Game, scoring: Scoring, home: int) -> int:
    assert isinstance(game, BuildingGame)
    return (
        scoring.start
        + scoring.card_home * home
        + scoring.suit_home * (home // game.form.pack.ranks)
        + scoring.card_left * (game.most_home - home)
    )


def score_of(game: Game, scoring: Scoring, start: Position, line: Sequence[Move]) -> int:
    """The score after a legal line. Moves before its start count only by the cards now home."""
    points, end = points_for_line(game, scoring, start, line)
    return points + score_for_cards(game, scoring, game.cards_home(end))


def points_for_line(
    game: Game, scoring: Scoring, start: Position, line: Sequence[Move], points_so_far: int = 0
) -> tuple[int, Position]:
    """The part of the score that is for moves and not for cards home, and where the line ends."""
    assert isinstance(game, BuildingGame)
    referee = Referee(game.form_at, start)
    for_moves, face_down = points_so_far, sum(start.face_down)
    for move in line:
        referee.play(move)
        still_face_down = sum(column.face_down for column in referee.table.columns)
        for_moves += scoring.move + scoring.turn_up * max(face_down - still_face_down, 0)
        for_moves += _points_for_route(game, scoring, move, referee.table.pass_)
        if scoring.lowest is not None:
            for_moves = max(for_moves, scoring.lowest - scoring.start)
        face_down = still_face_down
    return for_moves, referee.table.position()


def _points_for_route(game: BuildingGame, scoring: Scoring, move: Move, pass_after: int) -> int:
    # Where the foundation is called the waste, a draw goes there too, but is not a play.
    if move.to.startswith(name_of_foundations(game.form)) and move != DRAW:
        return scoring.play
    if move.from_.startswith(FOUNDATION):
        return scoring.take_back
    if move == REDEAL:
        draw = game.file.stock.draw if game.file.stock else None
        due = (each for each in scoring.redeals if each.draw == draw)
        return sum(each.points for each in due if pass_after > each.free_passes)
    is_build_from_waste = move.from_ == WASTE and move.to.startswith("t")
    return scoring.build_from_waste if is_build_from_waste else 0
