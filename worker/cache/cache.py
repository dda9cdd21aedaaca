"""The result cache. Results are in the store, and each process keeps recent ones in memory too."""

import json
import logging
import threading
import time
from contextlib import suppress
from typing import Any, NamedTuple, Self

from cachetools import LRUCache
from pydantic_core import from_json

from winnable.layouts.errors import InputError
from winnable.solvers.budget import MEGABYTE
from winnable.solvers.decide import InternalError, replay
from winnable.solvers.verbs.base.fields import read_line
from winnable.solvers.verbs.base.results import Standing
from winnable.solvers.verbs.base.verb import Verb
from winnable.solvers.version import solver_version
from winnable.worker.cache.entry import StoredResult, digest
from winnable.worker.storage.base import Store, StoreError

log = logging.getLogger(__name__)

MOST_BYTES_IN_MEMORY = 32 * MEGABYTE


class KeyedRequest(NamedTuple):
    """A request with its verb and its cache key."""

    verb: Verb[Any, Any]
    request: Any
    #: A digest of the request's identity, so it is the same for all ways of asking one question.
    key: str

    @classmethod
    def of(cls, verb: Verb[Any, Any], request: Any) -> Self:
        identity = json.dumps([verb.name, request.identity()], sort_keys=True)
        return cls(verb, request, digest(identity.encode()))


class Cache:
    """The cache raises no `StoreError`. While the store fails, it finds and keeps nothing."""

    def __init__(self, store: Store, megabytes: int) -> None:
        self._store = store
        self._most_bytes = megabytes * MEGABYTE
        #: Results that this process has checked already, so that a win is replayed only once.
        self._checked: LRUCache[str, StoredResult] = LRUCache(
            min(MOST_BYTES_IN_MEMORY, self._most_bytes), getsizeof=lambda result: len(result.body)
        )
        self._lock = threading.Lock()  # An `LRUCache` is not safe to share between threads.

    def get(self, keyed: KeyedRequest) -> StoredResult | None:
        started = time.perf_counter()
        found = self.as_stored(keyed)
        return found.from_cache(time.perf_counter() - started) if found else None

    def as_stored(self, keyed: KeyedRequest) -> StoredResult | None:
        """Like `get`, but the result's `stats` are still those of the search that found it."""
        return self._recall(keyed.key) or self._load(keyed)

    def put(self, keyed: KeyedRequest, result: StoredResult) -> None:
        if result.standing == Standing.VOID:
            return
        with self._lock:
            # An older result may be in memory, such as a hint from before a win was known.
            self._checked.pop(keyed.key, None)
        try:
            self._store.cache_put(keyed.key, result.pack(keyed.key), self._most_bytes)
        except StoreError as error:
            log.warning("Could not cache a result: %s", error)

    def _load(self, keyed: KeyedRequest) -> StoredResult | None:
        try:
            found = StoredResult.unpack(keyed.key, self._store.cache_get(keyed.key))
        except StoreError as error:
            log.warning("Could not read the cache: %s", error)
            return None
        if not found or not _is_usable(found, keyed):
            return None
        # Whether a provisional result may be used depends on each request's budgets.
        if found.standing != Standing.PROVISIONAL:
            self._remember(keyed.key, found)
        return found

    def _recall(self, key: str) -> StoredResult | None:
        with self._lock:
            return self._checked.get(key)

    def _remember(self, key: str, result: StoredResult) -> None:
        with self._lock, suppress(ValueError):  # The result is larger than the whole cache.
            self._checked[key] = result


def _is_usable(found: StoredResult, keyed: KeyedRequest) -> bool:
    """A win must replay. Any other result must come from this version of the solver.

    An `unknown` must also have had at least the budgets that the request has.
    """
    if found.standing == Standing.WIN:
        situation = keyed.request.situation()
        try:
            replay(situation.game, situation.now, read_line(from_json(found.body).get("moves")))
        except (InputError, InternalError):
            log.warning("A cached win does not replay, and is not used.")
            return False
        return True
    if found.standing == Standing.PROVISIONAL:
        asked = keyed.request.effort()
        if any(amount > found.effort.get(name, 0) for name, amount in asked.items()):
            return False
    return found.solver == solver_version()
