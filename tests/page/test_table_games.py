from playwright.sync_api import expect

from tests.support.page import PHONE, address


def analyse(visitor, game, hands):
    visitor.element("tg-game").select_option(game)
    visitor.element("tg-hands").fill(hands)
    visitor.button("Analyse").click()


def test_hands_are_entered_valued_and_played(visit):
    visitor = visit(address("golf", 1), verdict=False)
    visitor.button("Table games").click()
    analyse(visitor, "tarot", "AS 2H / KH / trump S / leader 2 / trick QH")
    visitor.sees("tg-message", "Points for seat 1: 9. This is exact.")
    assert visitor.serious_findings() == []
    visitor.button("2 of hearts, 9, best").click()
    visitor.sees("tg-message", "Points for seat 2: 3.")
    visitor.element("tg-undo").click()
    expect(visitor.button("ace of spades, 8")).to_be_enabled()
    visitor.element("tg-hide").check()
    visitor.sees("tg-message", "This is an estimate, from 100 deals.")

    analyse(visitor, "whist", "AS / AS / 2S / 3S")
    visitor.sees("tg-message", "A♠ occurs twice")
    analyse(visitor, "gin-rummy", "AS 2S 3S 7H 7D 7C 9C TC JC 4D\nKS QS JS QC KC 8C 7S 2H 3H 5D")
    visitor.sees("tg-message", "The knock scores 6.")


def test_each_game_is_dealt_on_a_phone(visit):
    visitor = visit(address("golf", 1), verdict=False, **PHONE)
    visitor.page.evaluate("Math.random = () => 0")
    visitor.element("choose-game").click()
    visitor.element("choose-table-games").click()
    answers = {
        "whist": "partner: 6.",
        "thousand": "estimate",
        "drunkard": "wins",
        "gin-rummy": "knock",
    }
    for game, answer in answers.items():
        visitor.element("tg-game").select_option(game)
        visitor.element("tg-deal").click()
        visitor.sees("tg-message", answer)
        assert visitor.element("table-games").evaluate(
            "view => view.scrollWidth <= view.clientWidth"
        )
