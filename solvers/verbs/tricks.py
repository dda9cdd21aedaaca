"""`tricks`: what is each card worth in a game of tricks?"""

from itertools import islice
from random import Random
from statistics import fmean
from typing import Any

from winnable.layouts.multiplayer.check_position import declarer_to_exchange
from winnable.layouts.multiplayer.drunkard import Drunkard, Piles
from winnable.layouts.multiplayer.matches import ThousandMatch
from winnable.layouts.multiplayer.tricks import TrickGame
from winnable.solvers.budget import Budget, OutOfBudgetError, Watcher
from winnable.solvers.multiplayer.contracts import Declarer, Trial
from winnable.solvers.multiplayer.estimates import Estimate, Mean, estimate
from winnable.solvers.multiplayer.open_hands import Range, analyse
from winnable.solvers.multiplayer.play_out import play_out
from winnable.solvers.multiplayer.sampling import Sampler
from winnable.solvers.verbs.base.results import Stats
from winnable.solvers.verbs.base.table import wrong_verb
from winnable.solvers.verbs.base.verb import Verb
from winnable.solvers.verbs.tricks_request import Situation, TricksRequest
from winnable.solvers.verbs.tricks_result import (
    Advice,
    BidValue,
    CardValue,
    ContractValue,
    TricksResult,
)

CONTRACTS_SHOWN = 5

#: Some fields of the result.
Fields = dict[str, Any]


def tricks(request: TricksRequest, watcher: Watcher | None) -> TricksResult:
    budget, game = request.budget(watcher), request.find_game()
    if isinstance(game, Drunkard):
        fields, method = _played_out(request, game, budget), "play"
    elif isinstance(game, TrickGame):
        fields = _analysed(request, game, budget)
        method = "sampling" if fields.get("estimate") else "search"
    else:
        raise wrong_verb(game)
    return TricksResult(**request.heading(game), **fields, stats=Stats.of(budget, method))


def _played_out(request: TricksRequest, game: Drunkard, budget: Budget) -> Fields:
    position = request.piles(game)
    try:
        ending = play_out(game, Piles(*position.hands), budget)
    except OutOfBudgetError as spent:
        return {"position": position, "exact": False, "reason": spent.reason}
    return {"position": position, "exact": True, **ending._asdict()}


def _analysed(request: TricksRequest, game: TrickGame, budget: Budget) -> Fields:
    situation = request.situation(game)
    position, seat, is_declaring = situation
    fields = {"position": position, "seat": seat}
    if is_declaring:
        return fields | _advised(request, game, situation, budget)
    fields["to_play"] = game.to_move(position)
    if position.has_unseen_cards:
        return fields | _estimated(request, game, situation, budget)
    return fields | _solved(game, situation, budget)


def _solved(game: TrickGame, situation: Situation, budget: Budget) -> Fields:
    values = analyse(game, situation.position, situation.seat, budget)
    cards = game.legal_actions(situation.position)
    options = [CardValue(card=card, **_proved(values.cards[card])) for card in cards]
    return {
        **_proved(values.best),
        "exact": all(option.points is not None for option in options),
        "options": options,
        "line": None if values.line is None else tuple(values.line),
        "reason": values.reason,
    }


def _proved(bounds: Range) -> Fields:
    if bounds.is_exact:
        return {"points": bounds.low}
    return {"points": None, "low": bounds.low, "high": bounds.high}


def _estimated(
    request: TricksRequest, game: TrickGame, situation: Situation, budget: Budget
) -> Fields:
    position = situation.position
    try:
        deals = Sampler(game, position, budget).deals(Random(request.seed))
        found = estimate(game, position, situation.seat, islice(deals, request.samples), budget)
    except OutOfBudgetError as spent:
        found = Estimate(0, None, [], spent.reason)
    options = [
        CardValue(card=card, **mean._asdict(), best_in=best_in)
        for card, mean, best_in in found.cards
    ]
    fields = {"exact": False, "estimate": True, "samples": found.samples, "options": options}
    return fields | (found.mean._asdict() if found.mean else {}) | {"reason": found.reason}


def _advised(
    request: TricksRequest, game: TrickGame, situation: Situation, budget: Budget
) -> Fields:
    position, random = situation.position, Random(request.seed)
    is_estimate = position.has_unseen_cards
    deals = islice(Sampler(game, position).deals(random), request.samples if is_estimate else 1)
    declarer = Declarer(game, position, situation.seat, budget)
    if declarer_to_exchange(game, position):
        trials = declarer.try_exchanges(list(deals), request.bid)
    else:
        trials = declarer.try_bidding(deals, random)
    fields: Fields = {"exact": False, "estimate": is_estimate, "reason": declarer.reason}
    if not trials:
        return fields
    points = trials[0].points
    fields["advice"] = _advice(declarer, trials, request.bid)
    if is_estimate:
        return fields | Mean.of(points)._asdict() | {"samples": len(points)}
    return fields | {"points": points[0], "exact": True}


def _advice(declarer: Declarer, trials: list[Trial], bid: int | None) -> Advice:
    contracts = [
        ContractValue(
            **contract._asdict(),
            points=round(fmean(points), 3),
            chance=round(declarer.chance(bid, points), 3) if bid else None,
        )
        for contract, points in trials[:CONTRACTS_SHOWN]
        if contract
    ]
    bids = []
    for each in ThousandMatch.BIDS:
        chance = declarer.chance(each, trials[0].points)
        gain = each * chance - each * (1 - chance)
        bids.append(BidValue(bid=each, chance=round(chance, 3), gain=round(gain, 1)))
    gainful = [each for each in bids if each.gain > 0]
    return Advice(
        bid=max(gainful, key=lambda each: each.gain).bid if gainful else None,
        highest_bid=gainful[-1].bid if gainful else None,
        bids=bids,
        trump=contracts[0].trump if contracts else None,
        lay_away=contracts[0].lay_away if contracts else None,
        contracts=contracts or None,
    )


TRICKS = Verb(
    "tricks",
    "Value each card in Whist, Tarot or Thousand, or play Drunkard out.",
    TricksRequest,
    TricksResult,
    tricks,
    example={
        "game": "tarot",
        "position": {"hands": [["AS", "2H"], ["KH"]], "trump": "S", "leader": 2, "trick": ["QH"]},
    },
)
