"""What is stored about a job. Each caller has a job of their own, which points at shared work."""

from typing import Any, ClassVar, Literal, Protocol, Self

from pydantic import BaseModel, ValidationError

from winnable.worker.store import Transaction

Status = Literal["queued", "running", "done", "failed", "cancelled"]


class Reader(Protocol):
    def read(self, key: str) -> bytes | None: ...


class Record(BaseModel):
    KIND: ClassVar[str]

    format: Literal[1] = 1
    id: str

    @classmethod
    def load(cls, source: Reader, record_id: str) -> Self | None:
        """None if it has expired, or is damaged."""
        try:
            return cls.model_validate_json(source.read(f"{cls.KIND}:{record_id}") or b"")
        except ValidationError:
            return None

    def save(self, transaction: Transaction, seconds: float) -> None:
        transaction.write(f"{self.KIND}:{self.id}", self.model_dump_json().encode(), seconds)

    def delete(self, transaction: Transaction) -> None:
        transaction.delete(f"{self.KIND}:{self.id}")


class Problem(BaseModel):
    """An error, as RFC 9457 describes it."""

    title: str
    status: int
    detail: str


class Job(Record):
    KIND = "job"

    work: str
    #: The fields of the result that are this caller's own.
    echo: dict[str, Any]
    cancelled: bool = False


class Task(Record):
    """What a work is to do. It stands apart, since it may be large and never changes."""

    KIND = "task"

    verb: str
    request: dict[str, Any]


class Work(Record):
    KIND = "work"

    #: Equal requests have the same, and join the work while it is unfinished.
    flight: str
    queue: str
    expires: float
    status: Status = "queued"
    callers: int = 0
    attempts: int = 0
    lease_holder: str | None = None
    lease_ends: float = 0
    progress: dict[str, int] = {}
    error: Problem | None = None
    #: Of a divided work: how many pieces have been queued.
    pieces: int = 0
    #: Of a piece: the divided work, and whether this piece has queued the next.
    whole: str | None = None
    is_followed: bool = False

    @property
    def is_finished(self) -> bool:
        return self.status not in ("queued", "running")

    @property
    def result_key(self) -> str:
        return f"result:{self.id}"

    def finish(self, transaction: Transaction, status: Status) -> None:
        self.status = status
        transaction.unschedule(self.queue, self.id)
        transaction.delete(f"flight:{self.flight}")
        transaction.delete(f"{Task.KIND}:{self.id}")
