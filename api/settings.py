"""The web service's settings. Each is a flag and an environment variable."""

from typing import Annotated

from pydantic import Field

from winnable.worker.settings import Settings

#: A prefix goes into headers and pages, so it must need no escaping and never name another host.
PATH_PREFIX = r"^(/[A-Za-z0-9._~-]+)*/?$"


class ServeSettings(Settings):
    host: str = Field("127.0.0.1", description="The address to listen on.")
    port: int = Field(8000, ge=1, le=65_535, description="The port to listen on.")
    path_prefix: str = Field(
        "",
        pattern=PATH_PREFIX,
        description="The path under which a proxy publishes the service, such as /cards.",
    )
    data: str | None = Field(
        None, description="The folder for jobs and the cache.  [default: your data folder]"
    )
    games: str | None = Field(None, description="A folder of rule files to serve as games.")
    web_workers: Annotated[int, Field(ge=1, le=256)] | None = Field(
        None, description="Processes that answer HTTP.  [default: one for each core, up to 4]"
    )
    web_threads: int = Field(
        64, ge=2, le=4096, description="Threads in each process that answers HTTP."
    )
    api_keys: str = Field(
        "", repr=False, description="The API keys that /v1 accepts, separated by commas."
    )
    cors_origins: str = Field(
        "", description="The origins that browsers may call from, separated by commas, or *."
    )
    max_body: int = Field(2**20, ge=1, description="The most bytes in a request's body.")
    body_seconds: float = Field(
        10, gt=0, le=3600, description="How long a request's body may take to arrive."
    )
    max_nesting: int = Field(32, ge=5, le=100, description="The most levels of nested JSON.")
    max_moves: int = Field(5000, ge=0, description="The most moves in a request.")
    max_count: int = Field(
        1000,
        ge=1,
        description="The most requests in a batch, and the most deals, days or rows in a result.",
    )
    max_survey: int = Field(1_000_000, ge=1, description="The most deals in a survey.")
    max_days_ahead: int = Field(
        0, ge=0, le=36_500, description="How many days past today a daily deal may be asked for."
    )
    max_timeout: float = Field(300, gt=0, description="The largest timeout of a request.")
    max_memory: int = Field(1024, ge=1, description="The largest max_memory of a request.")
    max_threads: int = Field(1, ge=1, description="The most threads for one request.")
    max_queue: int = Field(1000, ge=1, description="The most jobs that may be waiting or running.")
    rate_limit: int = Field(
        0, ge=0, description="The most requests a minute from one client. With 0 there is no limit."
    )


def split_commas(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
