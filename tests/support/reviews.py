"""Checks what a review says of wasted moves, by the rules alone."""

from dataclasses import replace


def cards_of(game, position):
    """The position without the counters and the order of the columns."""
    essence = replace(game.essence(position), pass_=1, swaps=0, tableau=(), face_down=())
    return sorted(position.columns_with_face_down()), essence


def check_shortcuts(game, positions, reviewed):
    """`positions` are those of the played game, from its start."""
    for entry in reviewed.analysis:
        assert (entry.waste is not None) == (entry.judgement == "wasteful")
        if entry.better:
            instead = game.play(positions[entry.number - 1], [entry.better])
            assert game.essence(instead) != game.essence(positions[entry.number]), entry
        if (waste := entry.waste) and waste.shortcut is not None:
            assert waste.first <= entry.number <= waste.last
            reached = game.play(positions[waste.first - 1], waste.shortcut)
            assert cards_of(game, reached) == cards_of(game, positions[waste.last]), entry
            assert 0 < waste.moves_lost <= waste.last - waste.first + 1 - len(waste.shortcut)
