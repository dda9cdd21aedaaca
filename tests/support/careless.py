"""Games as poor players play them, for reviews."""

import random

import winnable
from winnable.layouts.moves import FOUNDATION, Move


def careless_game(game_id, deal, rules=None, length=150):
    """Random moves. Like a person, the player seldom takes a card back from a foundation."""
    rng, moves = random.Random(deal), []
    board = winnable.Board(game_id, deal=deal, rules=rules or {})
    while len(moves) < length and not board.won and (legal := board.legal_moves):
        weights = [0.1 if move.from_ == FOUNDATION else 1 for move in legal]
        moves.append(rng.choices(legal, weights)[0])
        board.push(moves[-1])
    return moves


def win_with_slips(game_id, deal, win, rules=None):
    """The winning line, in which now and then a move is made and taken back."""
    rng, moves = random.Random(deal), []
    board = winnable.Board(game_id, deal=deal, rules=rules or {})
    for move in win:
        if rng.random() < 0.3:
            before, slip = board.key(), rng.choice(board.legal_moves)
            trial, back = board.copy(), Move(slip.to, slip.from_, slip.card)
            trial.push(slip)
            if back in trial.legal_moves:
                trial.push(back)
                if trial.key() == before:
                    moves += [slip, back]
        moves.append(move)
        board.push(move)
    return moves
