from collections import Counter, deque

import pytest

import winnable

ORDER = "6789TJQKA"


def ending(result):
    return result.outcome, result.winner, result.tricks, result.cycle


def simulate(hands, six_ace, pickup):
    """Card by card, with every position remembered."""
    piles, seen = [deque(card[0] for card in hand) for hand in hands], {}
    while all(piles):
        state = tuple(map(tuple, piles))
        if state in seen:
            return "endless", None, seen[state], len(seen) - seen[state]
        seen[state], laid, winner = len(seen), ([], []), None
        while winner is None and all(piles):
            for pile, own in zip(piles, laid, strict=True):
                own.append(pile.popleft())
            pair = [own[-1] for own in laid]
            if len(laid[0]) % 2 == 0 or pair[0] == pair[1]:
                continue
            if set(pair) != {"6", "A"} or six_ace == "ace":
                winner = pair.index(max(pair, key=ORDER.index))
            elif six_ace == "six":
                winner = pair.index("6")
        if winner is not None:
            first = winner if pickup == "winner" else 0
            piles[winner].extend(laid[first] + laid[1 - first])
    if not any(piles):
        return "draw", None, len(seen), None
    return "won", 1 if piles[0] else 2, len(seen), None


def test_games_end_as_a_plain_simulation_says():
    outcomes = Counter()
    for deal in range(1, 61):
        rules = {"six_ace": ("six", "dispute", "ace")[deal % 3]}
        rules["pickup"] = ("winner", "seat")[deal % 2]
        piles = winnable.tricks("drunkard", deal=deal, max_nodes=1).position.hands
        for size in (3, 6, 18):
            hands = [pile[:size] for pile in piles]
            result = winnable.tricks("drunkard", position={"hands": hands}, rules=rules)
            assert ending(result) == simulate(hands, **rules)
            outcomes[result.outcome] += 1
    assert min(outcomes["won"], outcomes["endless"]) > 10


@pytest.mark.parametrize(
    ("board", "rules", "expected"),
    [
        ("6S / AS", {}, ("won", 1, 1, None)),
        ("6S / AS", {"six_ace": "ace"}, ("won", 2, 1, None)),
        ("6S / AS", {"six_ace": "dispute"}, ("draw", None, 1, None)),
        ("7S AS / 7H 8H 9H", {}, ("won", 2, 1, None)),
        ("7S 8S KS / 7H AH 9H", {}, ("won", 1, 1, None)),
    ],
)
def test_ties_and_the_six(board, rules, expected):
    assert ending(winnable.tricks("drunkard", board=board, rules=rules)) == expected


def test_a_budget_that_runs_out_gives_no_outcome():
    result = winnable.tricks("drunkard", deal=5, max_nodes=10)
    assert (result.outcome, result.reason, result.is_unknown) == (None, "nodes", True)
