"""The handler of `generate`.

A request that names no seed is served from the deal pool, if the pool has enough deals of the kind
that it asks for. Any other request is answered by a search, which can yield between two shuffles.
"""

import math
import time
from contextlib import closing
from typing import Any

from pydantic_core import to_json

from winnable.layouts.deals.numbers import read_deal_number
from winnable.layouts.game import Game
from winnable.layouts.position import read_position
from winnable.solvers.generate.candidates import Par
from winnable.solvers.generate.search import Cursor
from winnable.solvers.generate.seed_sequence import sequence_for
from winnable.solvers.verbs.base.fields import read_line
from winnable.solvers.verbs.base.results import Standing, Stats
from winnable.solvers.verbs.generate import DealStream, GenerateRequest
from winnable.worker.cache.cache import Cache, KeyedRequest
from winnable.worker.cache.entry import StoredResult
from winnable.worker.deal_pool.records import Bucket
from winnable.worker.deal_pool.take import DealPool
from winnable.worker.handlers.cached import Handler
from winnable.worker.jobs.records import PartialGeneration
from winnable.worker.jobs.time_slices import TimeSlice


class GenerateHandler(Handler):
    def __init__(self, cache: Cache, deal_pool: DealPool) -> None:
        super().__init__(cache)
        self._deal_pool = deal_pool

    def lookup(self, keyed: KeyedRequest) -> StoredResult | None:
        request: GenerateRequest = keyed.request
        if not _may_use_pool(request):
            return super().lookup(keyed)
        started, game = time.perf_counter(), request.find_game()
        bucket = Bucket(game=request.game, rules=game.rules, difficulty=request.difficulty)
        if not (deals := self._deal_pool.take(bucket, request.count)):
            return None
        deals = [_as_requested(deal, game, request) for deal in deals]
        seed = sequence_for(game).seed_before(read_deal_number(deals[0]["deal"]))
        body = request.heading(game) | {"seed": seed, "deals": deals}
        for key in request.echo():
            del body[key]
        seconds = round(time.perf_counter() - started, 6)
        stats = Stats(nodes=0, seconds=seconds, method="stock", cached=True)
        return StoredResult(to_json(body), Standing.VOID, stats.to_json())

    def compute(self, keyed: KeyedRequest, time_slice: TimeSlice) -> StoredResult:
        request: GenerateRequest = keyed.request
        so_far = time_slice.checkpoint.generation
        # A batch's request that names no seed draws a new one whenever it is read. The seed of its
        # first time slice must hold for the later ones.
        if so_far and so_far.seed != request.seed:
            keyed = KeyedRequest.of(keyed.verb, request.model_copy(update={"seed": so_far.seed}))
        return super().compute(keyed, time_slice)

    def _run(self, keyed: KeyedRequest, time_slice: TimeSlice) -> StoredResult:
        request: GenerateRequest = keyed.request
        so_far = time_slice.checkpoint.generation
        if so_far is None:
            so_far = PartialGeneration(seed=request.seed, cursor=Cursor(request.seed))
            time_slice.checkpoint.generation = so_far
        stream = DealStream(request, 1, time_slice.watch)
        search, budget = stream.search, stream.search.budget
        search.cursor, budget.nodes = so_far.cursor, so_far.nodes
        for found in so_far.deals:
            search.count_find(found.position)
        budget.seconds = time_slice.max_seconds or math.inf
        budget.started -= so_far.seconds
        with closing(stream.steps()) as steps:
            for deal in steps:
                if deal:
                    so_far.deals.append(deal)
                so_far.nodes, so_far.seconds = budget.nodes, budget.elapsed
                if len(so_far.deals) < request.count:
                    time_slice.begin_step()
        time_slice.raise_if_stopped()
        return StoredResult.of(stream.result(so_far.deals), request)


def _may_use_pool(request: GenerateRequest) -> bool:
    """The pool's deals have no goal, and their lines were shortened with the default effort."""
    # With a seed or a budget of nodes, the caller counts on the answer of a search.
    if "seed" in request.model_fields_set or request.max_nodes:
        return False
    wants_default_line = request.wanted_par in (Par(), None) and request.par is not False
    return wants_default_line and not request.goal


def _as_requested(pooled: dict[str, Any], game: Game, request: GenerateRequest) -> dict[str, Any]:
    """The JSON of a deal from the pool, with the keys that the request asks for and no others."""
    unwanted = set() if request.solution else {"moves", "runs"}
    if not request.wanted_par:
        unwanted.add("par")
    deal = {key: value for key, value in pooled.items() if key not in unwanted}
    if request.notation:
        start, line = game.check(read_position(deal["position"])), read_line(deal["moves"])
        deal["notation"] = request.write(game, start, line)
    return deal
