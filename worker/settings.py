"""The settings that workers and web processes share. Each is a flag and an environment variable."""

from typing import Annotated

from pydantic import Field

from winnable.solvers.budget import MEGABYTE
from winnable.solvers.verbs.base.model import Model
from winnable.worker.storage.base import FINISHED_JOBS, UNFINISHED_JOBS, Quota

QUICK = "quick"
BULK = "bulk"
QUEUES = (QUICK, BULK)


class Settings(Model):
    redis: str | None = Field(
        None, description="The URL of a Redis that holds the queues, the jobs and the cache."
    )
    redis_password: str | None = Field(
        None,
        repr=False,
        description="The password for Redis, unescaped. It overrides any in the URL.",
    )
    workers: Annotated[int, Field(ge=0, le=1024)] | None = Field(
        None, description="Worker processes for each queue.  [default: one for each core]"
    )
    cache_megabytes: int = Field(
        1024, ge=1, description="The most space that cached results may take."
    )
    job_megabytes: int = Field(
        1024,
        ge=1,
        description="The most space that finished jobs may take. Unfinished ones get as much.",
    )
    daily_megabytes: int = Field(64, ge=1, description="The most space that daily deals may take.")
    stock_size: int = Field(
        200,
        ge=0,
        le=100_000,
        description="How many deals the deal pool keeps ready for each game, rules and difficulty.",
    )
    job_seconds: float = Field(
        86_400,
        gt=0,
        le=10**10,
        description="A job fails if it is not done in this time, and is kept for twice as long.",
    )
    lease_seconds: float = Field(
        10, ge=0.5, description="How long a worker may be silent before its job is run again."
    )
    quick_seconds: float = Field(
        0.05, gt=0, description="How long a job runs on the quick queue before it moves to bulk."
    )
    turn_seconds: float = Field(
        1, gt=0, description="How long a job runs on the bulk queue before it yields to others."
    )
    drain_seconds: float = Field(
        5, ge=0, le=86_400, description="After SIGTERM, how long running jobs may go on."
    )
    log_requests: bool = Field(True, description="Log a line for each request and each job.")

    @property
    def finished_quota(self) -> Quota:
        return Quota(FINISHED_JOBS, self.job_megabytes * MEGABYTE, 2 * self.job_seconds)

    @property
    def unfinished_quota(self) -> Quota:
        return self.finished_quota._replace(name=UNFINISHED_JOBS, evicts=False)
