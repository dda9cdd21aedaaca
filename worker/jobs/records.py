"""What is stored about a job.

- A `Job` is one caller's handle. It is what `/v1/jobs/{id}` names.
- An `Execution` is what is queued and run. The jobs of equal requests share one.
- A `Payload` is the request that an execution answers.
- A `Checkpoint` is what an execution has done in its earlier time slices.

Each `KIND` and each alias is the name that format 1 stores, and must not change.
"""

import re
from http import HTTPStatus
from typing import Annotated, Any, ClassVar, Literal, Protocol, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, computed_field

from winnable.solvers.generate.search import Cursor
from winnable.solvers.verbs.generate import GeneratedDeal
from winnable.solvers.verbs.survey import SurveyResult
from winnable.solvers.version import solver_version
from winnable.worker.settings import Settings
from winnable.worker.storage.base import Transaction

Status = Literal["queued", "running", "done", "failed", "cancelled"]
UNFINISHED: tuple[Status, ...] = ("queued", "running")
#: Roughly the bytes that a small record takes, with its key and its place in an index.
RECORD_BYTES = 500
#: Infinity must be storable, since it is the upper bound of the hardest band's scores.
STORED_JSON = ConfigDict(
    ser_json_inf_nan="constants", serialize_by_alias=True, validate_by_name=True
)


class Reader(Protocol):
    """A store or a transaction."""

    def read(self, key: str) -> bytes | None: ...


class Record(BaseModel):
    model_config = STORED_JSON

    KIND: ClassVar[str]

    format: Literal[1] = 1
    id: str

    @classmethod
    def key_of(cls, record_id: str) -> str:
        return f"{cls.KIND}:{record_id}"

    @classmethod
    def load(cls, source: Reader, record_id: str) -> Self | None:
        """The record, or None if it has expired or is damaged."""
        return cls.parse(source.read(cls.key_of(record_id)))

    @classmethod
    def parse(cls, value: bytes | None) -> Self | None:
        if not value:
            return None
        try:
            return cls.model_validate_json(value)
        except ValidationError:
            return None

    def save(self, transaction: Transaction, ttl: float) -> int:
        """Stores the record for `ttl` seconds, and returns its size in bytes."""
        value = self.model_dump_json().encode()
        transaction.write(self.key_of(self.id), value, ttl)
        return len(value)

    def delete(self, transaction: Transaction) -> None:
        transaction.delete(self.key_of(self.id))


class Problem(BaseModel):
    """An error, as RFC 9457 describes it."""

    title: str
    status: int
    detail: str

    @computed_field(description="Names the kind of problem. It is not an address to fetch.")  # type: ignore[prop-decorator]
    @property
    def type(self) -> str:
        """The RFC allows `about:blank` only where the title is the status's own phrase."""
        if self.title == HTTPStatus(self.status).phrase:
            return "about:blank"
        return "urn:winnable:problem:" + "-".join(re.findall("[a-z]+", self.title.lower()))


class Job(Record):
    KIND = "job"

    execution_id: Annotated[str, Field(alias="work")]
    #: The fields that the result repeats from this caller's request, such as its `id`.
    echo: dict[str, Any]
    cancelled: bool = False


class Payload(Record):
    """A record with its execution's id. It is stored apart, since it is large and never changes."""

    KIND = "task"

    verb: str
    request: dict[str, Any]
    #: The service's limit, for a request that has no timeout of its own.
    max_seconds: float | None = None


class PartialGeneration(BaseModel):
    """How far a `generate` request has come."""

    model_config = STORED_JSON

    #: The request's seed, or the one that was drawn for it if it names none.
    seed: int
    cursor: Cursor
    deals: list[GeneratedDeal] = []
    nodes: int = 0
    seconds: float = 0


class Checkpoint(Record):
    """A record with its execution's id."""

    KIND = "checkpoint"

    #: A worker with another version of the solver starts afresh, and does not trust these losses.
    solver: str = solver_version()
    #: How long a step may run before it is preempted. It is 0 until the first preemption.
    step_seconds: Annotated[float, Field(alias="patience")] = 0
    #: For a batch, the JSON of the results so far.
    results: list[bytes] = []
    #: The next three are the partial result of a `generate`, a `survey` or a `daily` request.
    generation: PartialGeneration | None = None
    survey: SurveyResult | None = None
    days: list[bytes] = []

    @property
    def is_within_request(self) -> bool:
        return bool(self.generation or self.survey or self.days)

    def end_request(self) -> None:
        """Drops the partial result, before a batch goes on to its next request."""
        self.generation = self.survey = None
        self.days = []


class Execution(Record):
    KIND = "work"

    #: Equal requests have the same key, by which they join this execution while it is unfinished.
    dedup_key: Annotated[str, Field(alias="flight")]
    queue: str
    expires: float
    status: Status = "queued"
    #: How many of its jobs still want the result.
    callers: int = 0
    #: The ids of its jobs, including the cancelled ones.
    jobs: list[str] = []
    job_bytes: int = 0
    payload_bytes: Annotated[int, Field(alias="task_bytes")] = 0
    checkpoint_bytes: int = 0
    #: This is set once its checkpoint has found no room, since yielding would then lose progress.
    never_yields: Annotated[bool, Field(alias="keeps_its_turn")] = False
    #: How many of its runs have begun and were not released. All but the current one have crashed.
    attempts: int = 0
    lease_holder: str | None = None
    lease_ends: float = 0
    progress: dict[str, int] = {}
    error: Problem | None = None
    #: For a sharded survey, how many shards have been queued, and how many of those need a worker.
    shards: Annotated[int, Field(alias="pieces")] = 0
    waiting_shards: Annotated[int, Field(alias="waiting_pieces")] = 0
    #: For a sharded survey with rows, the size of the shards' results that wait to be joined.
    shard_bytes: int = 0
    #: This is set once all those results are stored. The survey then needs a worker to join them.
    is_ready_to_join: bool = False
    #: For a shard, the id of its survey's execution.
    survey_id: Annotated[str | None, Field(alias="whole")] = None

    @property
    def is_finished(self) -> bool:
        return self.status not in UNFINISHED

    @property
    def result_key(self) -> str:
        return result_key(self.id)

    @property
    def awaits_shards(self) -> bool:
        return self.shards > 0 and not self.is_ready_to_join

    def shard_id(self, number: int) -> str:
        """Shards are counted from 1."""
        return f"{self.id}-{number}"

    def shard_result_keys(self) -> list[str]:
        if not self.shard_bytes:
            return []
        return [result_key(self.shard_id(number)) for number in range(1, self.shards + 1)]

    def charge_as_unfinished(self, transaction: Transaction, settings: Settings) -> None:
        size = self.payload_bytes + self.checkpoint_bytes + self.shard_bytes + self._bytes_with_jobs
        transaction.charge(settings.unfinished_quota, self.id, [], size)

    def finish(
        self, transaction: Transaction, status: Status, settings: Settings, result_bytes: int = 0
    ) -> None:
        """Takes the execution out of its queue. It may then be evicted with its jobs and result."""
        self.status = status
        transaction.notify(self.id)
        transaction.clear_due_time(self.queue, self.id)
        transaction.delete(dedup_index_key(self.dedup_key))
        transaction.delete(Payload.key_of(self.id))
        transaction.delete(Checkpoint.key_of(self.id), *self.shard_result_keys())
        transaction.refund(settings.unfinished_quota, self.id)
        keys = [self.key_of(self.id), *map(Job.key_of, self.jobs)]
        if not self.survey_id:  # A shard's result must stay for as long as its survey is running.
            keys.append(self.result_key)
        size = result_bytes + self._bytes_with_jobs
        transaction.charge(settings.finished_quota, self.id, keys, size)

    def fail(self, transaction: Transaction, problem: Problem, settings: Settings) -> None:
        self.error = problem
        transaction.delete(self.result_key)  # A sharded survey may have stored a sum so far.
        self.finish(transaction, "failed", settings)

    @property
    def _bytes_with_jobs(self) -> int:
        records = 2 + len(self.jobs)  # They are this one, its payload or result, and the jobs.
        return self.job_bytes + RECORD_BYTES * records


def result_key(execution_id: str) -> str:
    return f"result:{execution_id}"


def dedup_index_key(dedup_key: str) -> str:
    """Where the id of the unfinished execution with this deduplication key is stored."""
    return f"flight:{dedup_key}"
