"""The analysis board: the review, variations, the figures, goals, and choosing a game."""

from playwright.sync_api import Locator, expect

import winnable
from tests.support.page import PHONE, address
from tests.support.servers import eventually

STUCK = {
    "tableau": [
        ["??"] * 6 + ["6S"],
        ["??", "??", "KS"],
        ["??"] * 4 + ["KC"],
        ["QC"],
        ["JC"],
        ["JS"],
        ["TC"],
    ],
    "face_down": [6, 2, 4, 0, 0, 0, 0],
    "stock": ["KH", "9H", "8H"],
    "foundations": ["8C", "KD", "5H", "4S"],
}


def test_each_move_is_marked_and_the_better_line_is_a_variation(visit):
    start = {"game": "klondike", "deal": 1, "rules": {"passes": 2}, "moves": "draw x4"}
    review = winnable.review(**start, all=True)
    visitor = visit(address("klondike", 1, moves=winnable.Board(**start).moves, passes=2))
    visitor.press("Review")
    visitor.sees("advice-text", review.text)
    visitor.has_made(review.losing_move)
    marks = ["safe", "lost the game", "too late", "too late"]
    expect(visitor.page.locator(".mark")).to_have_text(marks)
    link = visitor.copied("share")

    visitor.press("Play the better line")
    visitor.sees("move-list", "or your Draw (3 moves)")
    visitor.page.keyboard.press("End")
    visitor.sees("notice", "Solved")
    visitor.press("Back to your game")
    visitor.has_made(4)
    visitor.page.locator(".move", has_text="lost the game").click()
    visitor.sees("advice-text", review.analysis[1].text)

    friend = visit(link.split("#")[1])
    expect(friend.page.locator(".mark")).to_have_text(marks)
    friend.has_made(review.losing_move)


def test_a_wasted_move_is_marked_on_a_phone(visit):
    moves = winnable.Board("klondike", deal=1, moves="draw x8, redeal").moves
    visitor = visit(address("klondike", 1, moves=moves), **PHONE)
    visitor.button("Review").tap()
    visitor.button("Moves").tap()
    visitor.page.locator(".move", has_text="wasteful").tap()
    visitor.sees("advice-text", "went through the whole stock")


def test_par_and_score_stand_beside_the_moves(visit):
    visitor = visit(address("klondike", 1))
    visitor.sees("par", str(winnable.solve("klondike", deal=1, par=True).length))
    visitor.card("AS").dblclick()
    visitor.sees("score", "15")
    visitor.set_up("This game", preset="vegas")
    visitor.sees("score", "-47")


def test_a_hidden_verdict_gives_nothing_away(visit):
    visitor = visit(verdict=False)
    visitor.sees("verdict-text", "hidden")
    eventually(lambda: visitor.requests("hint"))  # whether it is stuck, which is asked last
    assert visitor.requests("solve") == []


def test_a_stuck_game_says_so(visit, service):
    visitor = visit(address("klondike", position=STUCK), **PHONE)
    visitor.sees("notice", "No more moves make progress.")
    visitor.sees("verdict-text", "This game is lost")
    expect(visitor.element("explain")).to_be_hidden()
    visitor.button("Close").tap()
    expect(visitor.element("notice")).to_be_hidden()

    def proved_lost(route):
        hint = {"move": None, "text": "", "stuck": False, "lost": True}
        route.fulfill(json=hint)

    visitor.page.route("**/v1/hint", proved_lost)
    visitor.page.goto(f"{service.url}/#{address('klondike', position=STUCK, draw=1)}")
    visitor.sees("holds-for", "draw: 1")
    visitor.sees("verdict-text", "This game is lost")
    expect(visitor.element("notice")).to_be_hidden()


def test_a_goal_is_met_or_runs_out_of_moves(visit):
    visitor = visit()
    visitor.set_up("This game", goal_cards="a♥, AS", goal_moves=2)
    visitor.sees("holds-for", "Goal: A♥ and A♠ home within 2 moves")
    visitor.sees("verdict-text", "The goal can be met")
    visitor.card("AS").dblclick()
    visitor.page.keyboard.press("d")
    visitor.sees("verdict-text", "The goal can no longer be met")
    visitor.sees("notice", "Out of moves")
    visitor.press("Undo")
    visitor.card("AH").dblclick()
    visitor.sees("notice", "Goal met!")


def test_the_daily_challenge_is_labelled_and_has_a_par(visit):
    visitor = visit(address("fortress", 1), verdict=False)
    visitor.press("Daily challenge")
    daily = winnable.daily("fortress")
    visitor.sees("holds-for", f"Daily challenge, {daily.date.day} {daily.date:%b}")
    visitor.sees("holds-for", daily.deal.removeprefix("pysol:"))
    expect(visitor.element("par")).to_be_visible()
    visitor.play(winnable.deal("fortress", deal=daily.deal).legal_moves[0], Locator.click)
    visitor.press("New deal")
    visitor.has_made(0)
    visitor.press("Daily challenge")
    visitor.has_made(1)


def test_the_chooser_has_the_most_played_first_and_a_search(visit):
    visitor = visit(verdict=False)
    visitor.press("Klondike")
    names = visitor.page.locator("#chooser li").all_inner_texts()
    assert names[:3] == ["Klondike", "Spider", "FreeCell"]
    assert sorted(names) == sorted(game.name for game in winnable.games())
    visitor.page.keyboard.type("tri-peaks\n")
    visitor.sees("choose-game", "TriPeaks")
