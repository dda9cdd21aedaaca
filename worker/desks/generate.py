"""A request for deals that names no seed is served from the stock, if that has enough."""

import time

from pydantic_core import to_json

from winnable.layouts.deal_numbers import read_deal_number
from winnable.solvers.shuffles import seed_before
from winnable.solvers.verbs.generate import GenerateRequest
from winnable.solvers.verbs.models import Standing, Stats
from winnable.worker.cache import Cache, Question
from winnable.worker.desks.plain import Desk
from winnable.worker.shelves import Shelf
from winnable.worker.stock import Stock
from winnable.worker.stored_result import StoredResult


class GenerateDesk(Desk):
    def __init__(self, cache: Cache, stock: Stock) -> None:
        super().__init__(cache)
        self._stock = stock

    def ready(self, question: Question) -> StoredResult | None:
        request: GenerateRequest = question.request
        if "seed" in request.model_fields_set or request.max_nodes:
            return super().ready(question)
        started, game = time.perf_counter(), request.find_game()
        shelf = Shelf(game=request.game, rules=game.rules, difficulty=request.difficulty)
        if not (deals := self._stock.take(shelf, request.count)):
            return None
        for deal in deals if not request.solution else ():
            del deal["moves"]
        seed = seed_before(read_deal_number(deals[0]["deal"]))
        body = request.heading(game) | {"seed": seed, "deals": deals}
        del body["id"]
        seconds = round(time.perf_counter() - started, 6)
        stats = Stats(nodes=0, seconds=seconds, method="stock", cached=True)
        return StoredResult(to_json(body), Standing.VOID, stats.to_json())
