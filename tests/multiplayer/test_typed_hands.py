import json
import random
from contextlib import suppress

import pytest

import winnable

HANDS = [["AS", "TS", "2H"], ["KS", "QH", "JH"], ["9D", "8D", "3C"], ["4S", "AH", "KC"]]
PBN = """\
% PBN 2.1
[Event "Club {evening}"]
[Board "7"]
[Deal "E:K.QJ.. ..98.3 4.A..K AT.2.."]
[Declarer "S"]
[Contract "4HX"]
{ [Deal "N:A... K... Q... J..."] is not played }
[Auction "N"]
1H Pass 4H X

[Event "#"]
[Board "8"]
[Deal "N:A... - Q... -"]
[Contract "3NT"]
"""


def read(board, game="whist", **keys):
    return winnable.tricks(game, board=board, **keys).position.to_json()


@pytest.mark.parametrize(
    "board",
    [
        "AS TS 2H / KS QH JH / 9D 8D 3C / 4S AH KC",
        "as,10s,2h; ks,qh,jh; 9d,8d,3c; 4s,ah,kc",
        "A♠10♠2♥ | K♠Q♥J♥ | 9♦8♦3♣ | 4♠A♥K♣",
        "♠A10 ♥2 ♦- ♣-\n♠K ♥Q J\n♦ 9 8 ♣ 3\n♠4♥A♣K",
        "S: AT H: 2\nS: K H: QJ\nD: 98 C: 3\nS: 4 H: A C: K",
        "SA ST H2 / SK HQ HJ / D9 D8 C3 / S4 HA CK",
        "AT.2.. K.QJ.. ..98.3 4.A..K",
        "N:AT.2.-.- K.QJ.. ..98.3 4.A..K",
        "W: 4S AH KC\nS: 9D 8D 3C\nN: AS TS 2H\nE: KS QH JH",
        "N: AT.2..\nE: K.QJ..\nS: ..98.3\nW: 4.A..K",
        "Board 3, a hard one\r\n\r\nNorth\r\nspades A T\r\nhearts 2\r\nEast KS QH JH\r\n"
        "South: 9D 8D 3C\r\nWest: 4 of spades, A of hearts, K of clubs",
        "Seat 1;AS;TS;2H\nSeat 2;KS;QH;JH\n;;;\nSeat 3;9D;8D;3C\nSeat 4;4S;AH;KC",
        '"1","AS","TS","2H"\n"2","KS","QH","JH"\n"3","9D","8D","3C"\n"4","4S","AH","KC"',
        "Our deal,,,\nNorth,East,South,West\nAS,KS,9D,4S\nTS,QH,8D,AH\n2H,JH,3C,KC",
        "1. AS TS 2H\n2. KS QH JH\n# a remark\n3. 9D 8D 3C\n4. 4S AH KC",
        json.dumps({"hands": HANDS}),
        "A ♠ 10 ♠ 2 ♥ / K S Q H J H / 9 ♦ 8 ♦ 3 ♣ / ♠ 4 ♥ A ♣ K",
        'Seat 1,Seat 2,Seat 3,Seat 4\n"AS, TS","KS, QH","9D, 8D","4S, AH"\n2H,JH,3C,KC\ntrump,S',
        "Card;N;E;S;W\n1;AS;KS;9D;4S\n2;TS;QH;8D;AH\n3;2H;JH;3C;KC",
        "North East South West\nAS KS 9D 4S\nTS QH 8D AH\n2H JH 3C KC",
        "| North | East | South | West |\n|---|---|---|---|\n| AT.2.. | K.QJ.. | ..98.3 | 4.A..K |",
        "Seat,Spades,Hearts,Diamonds,Clubs\nNorth,AT,2,,\nEast,K,QJ,,\nSouth,,,98,3\nWest,4,A,,K",
        "Card 1,Card 2,Card 3\nAS,TS,2H\nKS,QH,JH\n9D,8D,3C\n4S,AH,KC",
        'A title\n"W:4.A..K AT.2.. K.QJ.. ..98.3"\ntrump S',
        "S: ..98.3 / 4.A..K / AT.2.. / K.QJ..",
    ],
)
def test_hands_as_people_write_them(board):
    assert read(board)["hands"] == HANDS


def test_the_other_keys_of_a_position():
    board = "Trumps: Spades\nLeader: seat 2\n1: AS 2H\n2: KH\ntrick: QH\nTaken by seat 2: 3C 4C"
    expected = {"trump": "S", "leader": 2, "trick": ["QH"], "taken": [[], ["3C", "4C"]]}
    assert read(board, "tarot").items() >= expected.items()


def test_what_a_text_leaves_open_is_said():
    notes = winnable.tricks("tarot", board="My deal\nAS\nKS").assumed
    assert [note[:20] for note in notes] == ["The line 'My deal' w", "No trumps are named,"]
    assert winnable.tricks("tarot", board="AS / KS", trump="NT").assumed is None


def test_a_pbn_file_gives_the_hands_the_trumps_and_the_leader():
    assert read(PBN).items() >= {"hands": HANDS, "trump": "H", "leader": 4}.items()
    assert "has 2 deals" in winnable.tricks("whist", board=PBN).assumed[0]
    second = read(PBN, pbn_board=8)
    assert (second["hands"], second["trump"]) == ([["AS"], ["??"], ["QS"], ["??"]], None)


def test_a_game_of_a_pbn_file_ends_at_an_empty_line_and_comments_are_not_read():
    deal = '[Deal "N:A... K... Q... J..."]'
    text = f'[Board "1"]\n{deal} ; was [Contract "4S"]\n\n[Contract "4H"]\n[Board "2"]\n{deal}\n'
    text += "% padding\n" * 10_000
    assert [read(text, pbn_board=board)["trump"] for board in (1, 2)] == [None, "H"]


def test_a_hand_of_gin_may_have_a_card_on_each_line():
    cards = ["AS", "2S", "3S", "7H", "7D", "7C", "9C", "TC", "JC", "4D"]
    for separator in ("\n", ";", ", "):
        assert winnable.melds("gin", board=separator.join(cards)).hand == cards
    by_suits = winnable.melds("gin", board="♠A23\n♥7\n♦74\n♣79TJ\nseen: 4S 7S")
    assert (sorted(by_suits.hand), by_suits.outs) == (sorted(cards), ["8C", "QC"])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"board": "AS TS 2X / KS QH JH"}, "'2X' in the hand of seat 1"),
        ({"board": "North: AS\nNorth: KS"}, "two hands for seat 1"),
        ({"board": "North: AS\nSouth: KS"}, "no hand for seat 2"),
        ({"board": "Seat 11: AS"}, "is no seat"),
        ({"board": "just words"}, "no hands in the text"),
        ({"board": "N:Axx... K... Q... J..."}, "'Axx...', the hand of seat 1"),
        ({"board": '[Deal "A... K..."]'}, "a seat, a colon and four hands"),
        ({"board": '[Event "x"]'}, "no Deal tag"),
        ({"board": PBN, "pbn_board": 9}, "no board 9"),
        ({"board": "/" * 60_000}, "over 10,000 characters"),
        ({"board": "Ann,Bob\n7S,7H\n8S,KH"}, "could be a row or a column"),
        ({"board": "North,East\n7S,7H,8H"}, "a column that names no seat"),
        ({"board": "AS-2H-3D\nKH QH 2S"}, "'AS-2H-3D' in the hand of seat 1"),
        ({"board": "Ace of spades, two of hearts\nKH QH"}, "'Ace' in the hand of seat 1"),
        ({"board": "Ann Smith: AS\nKH\n3D"}, "'Ann' in the hand of seat 1"),
        ({"board": "AS\nKH\ntrump S\ntrump H"}, "gives 'trump' twice"),
        ({"deal": 1, "seat": -2}, "'seat' must be a seat"),
    ],
)
def test_bad_input_is_named(keys, message):
    with pytest.raises(winnable.InputError, match=message):
        winnable.tricks("whist", **keys)


def test_damaged_texts_are_answered_or_refused_in_words():
    rng, answered = random.Random(1), 0
    texts = [
        (winnable.tricks, "whist", "board", PBN),
        (winnable.tricks, "tarot", "board", "Title\nN: ♠AK\nE: ??\ntrick QH\nleader 2\ntrump S"),
        (winnable.tricks, "thousand", "board", "Seat 1;Seat 2\nAS;KS\n9H;??\ntaken 1: 9C JC"),
        (winnable.melds, "gin", "board", "A23.7.74.79TJ / KQJ7.32.5.KQ8"),
        (winnable.score, "thousand", "rounds", "round,declarer,bid\n1,1,100,96,45\n2,2,60,left"),
    ]
    pieces = [*'0129AKTSHNx?.,;:/|-#"[{ \n♠\u0131\u017f\u0130', "", "10", "clubs", "diamonds"]
    for _ in range(3000):
        verb, game, key, text = rng.choice(texts)
        for _ in range(rng.randint(1, 3)):
            place, length = rng.randrange(len(text)), rng.randint(0, 3)
            text = text[:place] + rng.choice([*pieces, text[place:][:9]]) + text[place + length :]
        keys = {"samples": 1} if verb is winnable.tricks else {}
        with suppress(winnable.InputError):
            answered += bool(verb(game, **{key: text}, **keys).to_json())
    assert 100 < answered < 2900
