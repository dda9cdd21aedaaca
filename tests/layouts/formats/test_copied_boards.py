"""Games under way, as a player copies them from a phone: in words, and with counts."""

import pytest

import winnable

KLONDIKE = """\
1: qc
2: 10s 9d 8c 7h 6s
3:
4: ? ? ? 9s
5: ? ? 2s
6: ? ? ? 8s
7: ? ? ? ? ? ? 7c 6d 5c 4d 3s
stock: 12 cards
waste: 6c
foundations: 2c
"""
#: In two suits. It lacks a stock of 30 cards and one finished suit, which may be either.
SPIDER = """\
? ? ? ? ? 10h 9h 8h 7h
? ? ? ? js 10s kh qh jh 10h
? ? 2s as as kh qh
? ? qs
? ? ? ks qs js 10s 9s 8s 7s
ks
2s
? ? 4s 5h 4h 3h 2h ah
8s 7s 6s 5s 4s 3s 2s as
? ? 8h 7h
"""
#: With four aces of spades in view, the finished suit must be hearts.
SETTLED_SPIDER = SPIDER.replace("? ? qs", "? ? as")
SPIDERS_REST = "stock: 30 cards\nfoundations: kh\n"
ONE_SUIT = SPIDER.replace("h", "").replace("s", "")


def klondike(old="", new=""):
    assert old in KLONDIKE
    return winnable.deal("klondike", board=KLONDIKE.replace(old, new))


def spider(board, suits=2):
    return winnable.deal("spider", board=board, rules={"suits": suits})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(
            ("foundations: 2c", line)
            for line in (
                "foundations: 2 of clubs",
                "Foundations Two of Clubs",
                "foundations: clubs 2",
                "foundations: hearts: 0, clubs: 2, spades: none",
                "foundation: ac 2c",
                "aces: 2 of ♣",
            )
        ),
        ("1: qc", "1: Queen of Clubs"),
        ("1: qc", "queen of clubs # the first"),
        ("1: qc", "1: 0 hidden, qc"),
        ("1: qc", "Solitaire, Tuesday\n1: qc\n-----\n# a comment"),
        ("3:", "3."),
        ("waste: 6c", "top card: 6c"),
        ("waste: 6c", "Discard pile: six of clubs"),
        *(
            ("4: ? ? ?", f"4: {count}")
            for count in (
                "3 hidden,",
                "three face-down cards, then",
                "(3 face down)",
                "hidden: 3,",
                "(3)",
                "[3]",
                "3x?",
                "?x3",
            )
        ),
        ("4: ? ? ?", "3 hidden"),
        ("4: ? ? ?", "4. (3)"),
        *(
            ("stock: 12 cards", line)
            for line in (
                "stock: 12",
                "Deck: 12 left",
                "stock 12 cards",
                "12 cards left in the stock",
            )
        ),
    ],
)
def test_words_give_the_same_as_cards(old, new):
    assert klondike(old, new) == klondike()


@pytest.mark.parametrize("mark", "?xX#*")
def test_marks_that_are_run_together_are_a_card_each(mark):
    board = KLONDIKE.replace(" ?", "?").replace(":?", ": ?").replace("?", mark)
    assert winnable.deal("klondike", board=board).position == klondike().position


def test_two_marks_among_single_ones_are_said_to_be_one_card():
    assert "two marks on line 5 are one unseen card" in klondike("5: ? ?", "5: ??").assumed[0]


def test_two_marks_stay_one_card_on_a_board_that_writes_them_in_pairs():
    board = KLONDIKE.replace("? ? 2s", "? 2s").replace("stock: 12 cards\n", "").replace("?", "??")
    result = winnable.deal("klondike", board=board.replace("waste: 6c", "waste: ??? 6c"))
    assert result.position.tableau[4] == ("??", "2S")


def test_the_numbers_of_the_columns_are_no_counts():
    with pytest.raises(winnable.InputError):
        winnable.deal("aces-up", board="(1) AS\n(2) AH\n(3) AC\n(4) AD\nstock: 2C 2D 2H 2S")


@pytest.mark.parametrize("remark", ["Completed: 12 May", "Finished: yes", "Aces: low"])
def test_a_remark_with_the_label_of_a_pile_that_is_not_lacking_is_passed_over(remark):
    whole = str(winnable.deal("klondike", deal=1).position).replace("foundations:", "")
    for board in (KLONDIKE, whole):
        result = winnable.deal("klondike", board=f"{board}\n{remark}")
        assert result.position == winnable.deal("klondike", board=board).position
        assert result.assumed[0].startswith("Nothing was read from line")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2c", "deuce of clubs", "'deuce' in line 10 is not a card"),
        ("waste: 6c", "waste: nothing much", "'nothing' in line 9 is not a card"),
        ("4: ? ? ?", "4: some hidden ones,", "'some' in line 4 is not a card"),
        ("4: ? ? ?", "some hidden ones,", r"Nothing was read from line 4 \('some hidden ones 9s'"),
        ("4: ? ? ?", "4: f\N{LATIN SMALL LETTER DOTLESS I}ve hidden", "in line 4 is not a card"),
        ("waste: 6c", "waste: 6", "line 9, either count the waste"),
        ("12 cards", "3 deals", "line 8, count the stock in cards"),
        ("foundations", "cels", "'cels': the choices are column 1, stock, waste"),
        ("8c", "8c 8c", r"8C is there too often\. 8C lies 2 times in column 2\.$"),
        ("9s", "ac", r"AC lies in column 4 and on the foundations\.$"),
        ("10s 9d 8c 7h 6s", "10s-6s", "'10s-6s' in line 2 is not a card"),
        ("4: ? ? ?", "4:" + " 99 hidden" * 30, "over the limit"),
    ],
    ids=range(12),
)
def test_a_slip_is_named(old, new, message):
    with pytest.raises(winnable.InputError, match=message):
        klondike(old, new)


@pytest.mark.parametrize(
    ("board", "line"),
    [
        (KLONDIKE + "my score is good", 11),
        ("the 2 of clubs is up\n" + KLONDIKE, 1),
        ("Waste mostly gone through\n" + KLONDIKE, 1),
    ],
    ids=range(3),
)
def test_a_line_that_is_passed_over_is_named(board, line):
    assumed = winnable.deal("klondike", board=board).assumed
    assert assumed[0].startswith(f"Nothing was read from line {line} (")


@pytest.mark.parametrize("title", ["FreeCell: game 617", "12:30 on Monday", "Queen of Hearts Cafe"])
def test_a_title_stays_a_title(title):
    position = winnable.deal("freecell", deal="ms:617").position
    assert winnable.deal("freecell", board=f"{title}\n{position}").position == position


@pytest.mark.parametrize("stock", ["", "stock: unknown"])
def test_the_cards_that_are_lacking_are_the_stock(stock):
    result = klondike("stock: 12 cards", stock)
    assert (len(result.position.stock), result.position.waste) == (21, ("6C",))
    assert result.assumed[0].startswith("The stock is not counted")


def test_foundations_that_may_have_been_forgotten_are_noted():
    assert "No foundations are listed" in klondike("foundations: 2c").assumed[0]


def test_an_empty_stock_leaves_the_rest_under_the_waste():
    assert len(klondike("12 cards", "empty").position.waste) == 22


@pytest.mark.parametrize(
    "rest",
    [
        "3 deals left\n1 suit completed (hearts)",
        "deals left: 3\ncompleted: hearts",
        "stock: three deals\nFinished suits: ♥",
        "stock: 30\nfoundations: king of hearts",
        "stock: 3\nhearts done",
        "stock: ?\nfoundations: kh",
        "foundations: kh",
    ],
)
def test_spiders_stock_and_suits_in_words(rest):
    assert spider(SPIDER + rest).position == spider(SPIDER + SPIDERS_REST).position


@pytest.mark.parametrize("rest", ["", "stock: 30 cards", "stock: 43 cards", "foundations: 1"])
def test_a_finished_suit_is_worked_out_or_asked_for(rest):
    result = spider(SETTLED_SPIDER + rest)
    assert result.position == spider(SETTLED_SPIDER + SPIDERS_REST).position
    assert result.assumed[-1].endswith("taken to be on the foundations as KH.")
    with pytest.raises(winnable.InputError, match="do not show which: hearts or spades"):
        spider(SPIDER + rest)


@pytest.mark.parametrize("foundations", [[], ["--"] * 8])
def test_the_rest_of_a_position_may_be_a_finished_suit(foundations):
    def completed(position):
        lacking = position.to_json() | {"stock": [], "foundations": foundations}
        return winnable.deal("spider", position=lacking, rules={"suits": 2}, rest_unknown="stock")

    settled = spider(SETTLED_SPIDER + SPIDERS_REST).position
    assert completed(settled).position == settled
    with pytest.raises(winnable.InputError, match="do not show which"):
        completed(spider(SPIDER + SPIDERS_REST).position)


def test_known_cards_may_make_any_stock():
    position = winnable.deal("spider", deal=1).position.to_json()
    position["tableau"][0].append(position["stock"].pop())
    odd = winnable.deal("spider", position=position).position
    assert winnable.deal("spider", board=f"{odd}\n5 deals left").position == odd


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (SPIDER + "stock: 3 cards", "comes to 3 cards, which no whole number of deals leaves"),
        (SPIDER[2:], "comes to 44 cards"),
        (SPIDER + "stock: 6 deals", "at most 5 deals"),
        (SPIDER + "stock: 30 kh", "as in 'stock: 10 cards'"),
        (SPIDER + "foundations: ah", "AH cannot be on top of a foundation.* such as KH"),
        (SPIDER.replace("9h", "9h 9h") + SPIDERS_REST, "1 card too many.* 9H in column 1"),
        (SPIDER[2:] + SPIDERS_REST, "1 card too few.* in the columns and the stock"),
    ],
    ids=range(7),
)
def test_a_slip_in_spider_is_named(board, message):
    with pytest.raises(winnable.InputError, match=message):
        spider(board)


@pytest.mark.parametrize("run", ["10h-7h", "10-7h", "10h to 7h"])
def test_a_run_by_its_ends(run):
    board = SPIDER + SPIDERS_REST
    assert spider(board.replace("10h 9h 8h 7h", run)) == spider(board)


def test_counts_and_runs_in_one_suit():
    board = ONE_SUIT.replace("? ? ? ? ? 10 9 8 7", "5 hidden 10-7") + "stock: 30\ncompleted: 1"
    assert spider(board, suits=1).position == spider(ONE_SUIT, suits=1).position
    with pytest.raises(winnable.InputError, match="Write a count as in '3 hidden'"):
        spider(ONE_SUIT.replace("? ? ? ? ?", "(5)"), suits=1)


def test_the_foundations_may_be_called_ace_piles():
    assert klondike("foundations", "Ace piles").position == klondike().position


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("waste: 6c", "face up: 4c ks 6c", "Unknown pile on line 9 'face up'.* waste"),
        ("12 cards", "?", "or say 'stock: unknown'"),
    ],
)
def test_a_pile_that_is_written_otherwise_gets_a_message_that_helps(old, new, message):
    with pytest.raises(winnable.InputError, match=message):
        klondike(old, new)


def test_a_miscount_is_reported_before_the_player_is_asked_which_suit_is_finished():
    with pytest.raises(winnable.InputError, match=r"1 suit finished, .* 2 cards too many"):
        spider("? ? " + SPIDER + "3 deals left\n1 suit completed")
