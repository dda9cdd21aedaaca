"""The handler of `daily`. It stores each day's deal apart from the cache, and for far longer."""

from contextlib import suppress

from pydantic_core import from_json, to_json

from winnable.solvers.budget import MEGABYTE
from winnable.solvers.verbs.base.results import Standing
from winnable.solvers.verbs.daily import DAILY, DailyDeal, DailyRequest
from winnable.worker.cache.cache import Cache, KeyedRequest
from winnable.worker.cache.entry import StoredResult
from winnable.worker.handlers.cached import Handler, run_verb
from winnable.worker.jobs.records import RECORD_BYTES
from winnable.worker.jobs.time_slices import TimeSlice
from winnable.worker.storage.base import DAILY_DEALS, Quota, Store, StoreError, Transaction

TTL = 400 * 86_400


class DailyHandler(Handler):
    def __init__(self, cache: Cache, store: Store, megabytes: int) -> None:
        super().__init__(cache)
        self._store = store
        self._quota = Quota(DAILY_DEALS, megabytes * MEGABYTE, TTL)

    def lookup(self, keyed: KeyedRequest) -> StoredResult | None:
        days = []
        for day in keyed.request.each_day():
            if not (served := self._served(day)):
                return None
            days.append(served.body)
        return _joined(days, keyed.request)

    def compute(self, keyed: KeyedRequest, time_slice: TimeSlice) -> StoredResult:
        """Each day is a step, so the execution can yield between two days."""
        days, requests = time_slice.checkpoint.days, keyed.request.each_day()
        # Within a batch, the progress counts the batch's requests and not this one's days.
        reports_days = keyed.request.days and not time_slice.batch_progress
        for day in requests[len(days) :]:
            served = None
            with suppress(StoreError):
                served = self._served(day)
            days.append((served or self._find(day, time_slice)).body)
            if reports_days:
                time_slice.batch_progress = {"done": len(days), "total": len(requests)}
            if len(days) < len(requests):
                time_slice.begin_step()
        return _joined(days, keyed.request)

    def _served(self, request: DailyRequest) -> StoredResult | None:
        """The deal that has been served for this one day before, if any has."""
        key = _key(request)
        return StoredResult.unpack(key, self._store.read(key))

    def _find(self, request: DailyRequest, time_slice: TimeSlice) -> StoredResult:
        key = _key(request)
        # The solution is always stored, since a later caller may ask for it.
        changes = {"solution": True, "timeout": request.timeout or time_slice.max_seconds}
        found = run_verb(DAILY, request.model_copy(update=changes), time_slice)

        def keep_first(transaction: Transaction) -> StoredResult:
            if served := StoredResult.unpack(key, transaction.read(key)):
                return served
            packed = found.pack(key)
            transaction.write(key, packed, TTL)
            transaction.charge(self._quota, key, [key], len(packed) + RECORD_BYTES)
            return found

        with suppress(StoreError):  # If it cannot be stored, the same deal is found again later.
            return self._store.change(keep_first)
        return found


def _key(request: DailyRequest) -> str:
    game = request.find_game()
    key = f"daily:{game.about.id}:{game.signature}:{request.date}:{request.difficulty or ''}"
    # Each counting has a line and a par of its own. A stored key without one stands for `actions`.
    return key if request.counting == "actions" else f"{key}:{request.counting}"


def _joined(bodies: list[bytes], request: DailyRequest) -> StoredResult:
    """The result for the stored days. It has their solutions only if the request asks for them."""
    days = [from_json(body) for body in bodies]
    if not request.solution:
        for day in days:
            del day["moves"]
            day.pop("runs", None)
    deals = [{key: day[key] for key in day if key in DailyDeal.model_fields} for day in days]
    # A stored day has the heading of whoever asked first, whose rule file may have another note.
    heading, echo = request.heading(request.find_game()), request.echo()
    fields = {key: value for key, value in heading.items() if key not in echo} | deals[0]
    if request.days:
        fields["deals"] = deals
    return StoredResult(to_json(fields), Standing.SETTLED)
