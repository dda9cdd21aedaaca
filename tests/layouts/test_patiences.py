"""A few moves of deal 1 in each game, to be checked by hand against docs/games/.

A move with `!` is illegal there, and the play goes on without it.
"""

import pytest

import winnable
from winnable.layouts.cards import CARDS
from winnable.layouts.games.registry import find_game

PLAYS = {
    "royal": "!JD g3-g2, 2C g40-g2, !redeal, !3C g25-g40, 2S g20-g16, 4H g32-g20",
    "gaps": "!2D g2-g13, 6S g49-g13, !redeal, !3C g24-g23, QS g44-g22, KS g18-g23",
    "accordion": "!JD g1-g2, !5S g12-g9, !5S g12-g10, 5S g12-g11, JC g4-g1, !JC g4-g1, !draw",
    "late-binding": "2D g2-g1, !9H g2-g1, 5H g7-g4",
    "paganini": "8H g16-g5, !7S g13-g12, 6H g33-g12, !redeal, JD g39-g38",
    "ladies-head-over-heels": "!8H t2-t1, TH t7-t3, 8S t7-t1, !8S t1-t7, !9S t1-f1, draw, "
    "!2S waste-t5",
    "two-rings": "5H t2-f, 5H t6-f, !3D t1-t2, !JC t3-f, !redeal, draw, 8D t1-f, 8C t4-f",
    "daemon": "AD reserve-t4, !5S reserve-t2, !QC t1-t2, KH t2-f, !5S t2-t3, 2S t4-t3, draw",
    "catherine-the-great": "!JC t3-f1, JC t3-f3, !8C t3-t1, AS t10-t6, !3D t1-t2, 6C t10-t2, draw",
    "royal-retinue": "4S t5-t2, KC t3-cell, !JC t1-t3, !5H t2-cell, 9D t6-t7, !KC cell-t3",
    "metternich": "!4C reserve-f, draw x3, 2D waste-f, 4C reserve-f, !8D waste-f, "
    "8D reserve-f, 3S reserve-f",
    "napoleon": "QH t5-f, 3S t6-t3, !TC t9-f, 7C t1-cell, !7C cell-t4, !2C t7-cell, !7H t1-t10",
    "right-and-left": "draw, !redeal, !3D t1-f, draw x51, !draw, redeal",
    "watch": "!7D t1-f, 6H t13-f, !JH t13-f, 6C t6-f, 7S t6-f, 3D t7-f",
    "from-apartment-to-apartment": "6H t13-f, !draw, 6C t6-f, 7S t6-f, 3D t7-f, 8S t3-f",
    "addition": "draw, !JD waste-f1, draw, !9H waste-f2, 9H waste-f3, !JD waste-f4, !redeal",
    "sir-tommy": "draw, !draw, !JD waste-f, JD waste-t1, draw, 2D waste-t1, !2D t1-t2",
    "secret": "!KH t4-f3, KH t4-f7, !5H t2-t4, draw, KC t1-f5, !KC t2-f5, !5S reserve-f4, !redeal",
    "thirty-two-cards": "!draw, !JC reserve-f5, KC reserve-f5, QC reserve-f5, JC reserve-f5, "
    "AS reserve-f4",
    "shamrock": "AC t10-f, !5S t4-t10, 6C t15-t18, !9H t1-t10, !QS t15-t5",
    "four-aces": "!redeal, draw, !draw, redeal, draw, redeal, draw, redeal, draw, redeal, !draw",
    "small-piano": "QH t1-t5, !5C t1-t7, AS t4-f, AD t6-f, !7C t7-t1, draw, 4H waste-t1",
    "aces-up": "!draw, !JD t1-f, 2D t2-f, !9H t3-t1, JC t4-t2, draw, !5D t1-f, 5H t4-f",
    "st-helena": "QD t1-f2, !AC t12-f1, 7H t2-t11, !3H t7-t3, 2C t4-t12, 2C t12-f5, "
    "!2D t8-f2, 2D t8-f6, redeal",
    "la-belle-lucie": "AC t10-f, 6H t18-t2, !KD t3-t18, !TS t9-t3, redeal, redeal, !redeal",
    "golf": "!4H t1-f, draw, 7S t4-f, !4C t4-t1, draw, 3S t5-f, 4D t3-f",
    "black-hole": "!TH t1-f, 2C t3-f, 3D t11-f, 2H t16-f, !QD t3-f, !draw",
    "spiderette": "JD t1-t3, !QC t3-t1, !AH t5-f, QH t7-t1, draw, !QH t1-t2",
    "east-haven": "2S t3-t2, !3H t2-t1, draw, AS t1-f, AH t2-f, 2S t2-f, 2S f-t2",
    "eight-off": "!9C cell-t1, 9C cell-t8, 6D t1-cell, !6S cell-t2, !TC t8-cell",
    "alpha-star": "2H t11-f, !6H t12-t2, 8C t7-t10, 9C t10-t8, !6C t5-t8",
    "fortunes-favor": "2D t2-f, QC t2-t10, !JD t1-t10, !5S t12-t8, draw, !3H waste-f",
    "worm-hole": "!TH t1-f, TH t1-cell, KS t1-f, !8H t2-cell, QS t9-f, JD t1-f, TH cell-f",
    "penguin": "8C t2-t5, 9C t5-t3, 7D t2-cell, !7S t2-t4, 6S t4-t2, !3D t1-f, !6D t3-cell",
    "bakers-dozen": "AD t1-f, 2D t12-f, 5C t1-t4, !JD t13-t3, 9S t3-t5, !TC t5-t10",
    "cruel": "2H t11-f, 8C t7-t10, !9C t10-t8, redeal, redeal, !6D t1-t3",
    "calculation": "draw, !draw, JD waste-t1, draw, !2D waste-f2, 2D waste-f1, !JD t1-t2",
    "odd-and-even": "!3D reserve-f, draw, draw, !AS waste-f8, AS waste-f4, !JD waste-f, !redeal",
    "carpet": "2D reserve-f, 2S reserve-f, !3C reserve-f, draw, !5C waste-f, !redeal",
    "canfield": "!redeal, draw x12, !draw, redeal",
}


@pytest.mark.parametrize("game", PLAYS)
def test_legal_and_illegal_moves(game):
    played = []
    for move in PLAYS[game].split(", "):
        result = winnable.verify(game, deal=1, moves=[*played, move.removeprefix("!")])
        assert result.legal != move.startswith("!"), f"{move}: {result.why}"
        if result.legal:
            played.append(move)


@pytest.mark.parametrize(
    ("places", "wins"),
    [
        ((33, 34, 35, 36), True),
        ((1, 5, 9, 13), True),
        ((1, 2, 3, 4), False),
        ((1, 10, 19, 28), False),
    ],
)
def test_four_aces_depends_on_the_places_of_the_aces(places, wins):
    pack = find_game("four-aces").pack
    aces, others = iter(pack[:4]), iter(pack[4:])
    stock = [next(aces if place in places else others) for place in range(1, 37)]
    result = winnable.solve("four-aces", position={"tableau": [[]] * 4, "stock": stock})
    assert (result.verdict == "solvable") == wins


def test_watch_is_won_when_the_bottom_cards_lead_to_the_centre():
    wins = 0
    for deal in range(1, 150):
        result = winnable.solve("watch", deal=deal)
        piles = list(range(1, 14))
        for _ in range(13):
            piles = [
                13 if pile == 13 else result.position.tableau[pile - 1][0].rank for pile in piles
            ]
        assert (result.verdict == "solvable") == (set(piles) == {13})
        wins += result.verdict == "solvable"
    assert wins > 3


def test_a_full_foundation_frees_its_locked_card():
    position = {
        "tableau": [["QS"], *[[]] * 7],
        "locked": ["--", "QH", *["--"] * 5],
        "foundations": ["QC", "JS", "QC", "QD", "QD", "QH", "QS", "JH"],
    }
    assert not winnable.verify(
        "ladies-head-over-heels", position=position, moves="QH reserve-f8"
    ).legal
    assert winnable.verify("Topsy-Turvy Queens", position=position, moves="QS f QH f").won


def test_a_shuffling_redeal_follows_the_seed_and_says_so():
    start = winnable.deal("la-belle-lucie", deal=1).position.to_json()
    redealt = [
        winnable.deal("la-belle-lucie", position=start | {"seed": seed}, moves="redeal")
        for seed in (5, 5, 6)
    ]
    assert redealt[0].position.tableau == redealt[1].position.tableau != redealt[2].position.tableau
    assert sorted(redealt[0].position.cards_in_play()) == sorted(CARDS)
    assert "seed" in redealt[0].note
    assert winnable.deal("la-belle-lucie", deal=1, rules={"redeals": 0}).note is None


def test_a_game_without_choices_says_so_and_has_no_difficulty():
    deal = winnable.generate("watch", seed=1).deals[0].deal
    rated = winnable.rate("watch", deal=deal)
    assert (rated.verdict, rated.difficulty, rated.note[:24]) == (
        "solvable",
        None,
        "This game has no choices",
    )
    for verb in (winnable.generate, winnable.daily):
        with pytest.raises(winnable.InputError, match="no choices"):
            verb("watch", difficulty="easy")


def test_a_base_that_is_left_out_is_found():
    position = winnable.deal("daemon", deal=1, moves="KH f").position
    without = {key: value for key, value in position.to_json().items() if key != "base"}
    assert winnable.deal("daemon", position=without).position == position


def test_cruels_redeal_closes_the_columns_up():
    def columns(**rules):
        moves = ["2H t11-f", "8C t7-t10", "redeal"]
        position = winnable.deal("cruel", deal=1, rules=rules, moves=moves).position
        return [" ".join(column) for column in position.tableau]

    dealt = [" ".join(column) for column in winnable.deal("cruel", deal=1).position.tableau]
    assert columns()[:6] == columns(pick_up="bottom-up")[:6] == dealt[:6]
    assert columns()[6:8] == ["TC 7C QD 4S", "6S 5H JS TH"]
    assert columns(pick_up="bottom-up")[6:8] == ["7C QD 4S 5H", "JS TH TC KD"]
    refused = winnable.verify("cruel", deal=1, rules={"redeal_when": "stuck"}, moves=["redeal"])
    assert refused.why.startswith("a redeal waits until no card can move")


def test_only_the_rank_below_the_beak_fills_a_space_in_penguin():
    board = "t1: 4C 3C | t2:" + " | :" * 5 + " | foundations: 2C 4D 4H 4S | base: 5"
    assert winnable.verify("penguin", board=board, moves=["4C t1-t2"]).legal
    refused = winnable.verify("penguin", board=board, moves=["3C t1-t2"])
    assert refused.why == "only a card of rank 4 fills a space"
