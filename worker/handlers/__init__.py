"""A handler says how the service looks up and computes one verb's results."""

from collections import defaultdict
from collections.abc import Mapping

from winnable.solvers.verbs.daily import DAILY
from winnable.solvers.verbs.generate import GENERATE
from winnable.solvers.verbs.hint import HINT
from winnable.solvers.verbs.solve import SOLVE
from winnable.solvers.verbs.survey import SURVEY
from winnable.worker.cache.cache import Cache
from winnable.worker.cache.lines import StoredLines
from winnable.worker.deal_pool.take import DealPool
from winnable.worker.handlers.cached import Handler
from winnable.worker.handlers.daily import DailyHandler
from winnable.worker.handlers.generate import GenerateHandler
from winnable.worker.handlers.known_lines import HintHandler, SolveHandler
from winnable.worker.handlers.survey import SurveyHandler
from winnable.worker.settings import Settings
from winnable.worker.storage.base import Store


def make_handlers(store: Store, settings: Settings) -> Mapping[str, Handler]:
    """The handlers by verb name. A verb that is not listed here gets the default `Handler`."""
    cache = Cache(store, settings.cache_megabytes)
    lines = StoredLines(store, settings.cache_megabytes)
    special = {
        SOLVE.name: SolveHandler(cache, lines),
        HINT.name: HintHandler(cache, lines),
        DAILY.name: DailyHandler(cache, store, settings.daily_megabytes),
        SURVEY.name: SurveyHandler(cache),
        GENERATE.name: GenerateHandler(cache, DealPool(store, settings.stock_size)),
    }
    return defaultdict(lambda: Handler(cache), special)
