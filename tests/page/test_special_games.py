"""Gaps and Accordion, whose cards move between the places of a grid."""

from playwright.sync_api import expect

import winnable
from tests.support.page import PHONE, address


def test_a_row_of_accordion_closes_up_until_it_is_won(visit):
    position = {"grid": [["2C", "9H", "9D", "2D"]]}
    visitor = visit(address("late-binding", position=position), verdict=False, **PHONE)
    visitor.card("2D").tap()
    visitor.card("9H").tap()
    visitor.sees("message", "can move only onto a pile that is 1 or 3 places to its left")
    first, *rest = winnable.solve("late-binding", position=position).moves
    visitor.play(first, lambda target: target.tap())
    expect(visitor.pile("g4")).to_have_count(0)
    for move in rest:
        visitor.play(move, lambda target: target.tap())
    expect(visitor.page.locator("#table .card:not([inert])")).to_have_count(1)


def test_a_two_goes_to_the_start_of_a_row_in_gaps(visit):
    line = winnable.solve("gaps", deal=1).moves
    first_two = next(index for index, move in enumerate(line) if move.card.rank == 2)
    visitor = visit(address("gaps", 1, moves=line[:first_two]), verdict=False)
    visitor.play(line[first_two], lambda target: target.click())
    expect(visitor.pile(line[first_two].to)).to_have_attribute("data-card", line[first_two].card)
