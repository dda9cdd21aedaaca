"""A result as the cache and the jobs store it, in JSON that is the same for every caller."""

from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Any, Self

from pydantic_core import from_json, to_json

from winnable.solvers.verbs.base.common import AnyRequest
from winnable.solvers.verbs.base.results import Result, Standing
from winnable.solvers.version import solver_version

FORMAT = b"1"


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()


def merge_json_objects(*objects: bytes) -> bytes:
    """Joins the members of JSON objects with distinct keys, without the cost of parsing them."""
    members = [each.removeprefix(b"{").removesuffix(b"}") for each in objects]
    return b"{%s}" % b",".join(each for each in members if each)


@dataclass(frozen=True)
class StoredResult:
    #: The result's JSON, without `stats` and the fields that repeat the request, such as `id`.
    body: bytes
    standing: Standing
    stats: dict[str, Any] | None = None
    #: The budgets that it was found with.
    effort: dict[str, float] = field(default_factory=dict)
    #: The version of the solver that found it. The default is computed on import, so that it stays
    #: true of the running code if the files on disk are upgraded.
    solver: str = solver_version()

    @classmethod
    def of(cls, result: Result, request: AnyRequest) -> Self:
        body = result.model_dump_json(exclude={*request.echo(), "stats"}).encode()
        stats = getattr(result, "stats", None)
        return cls(body, result.standing, stats.to_json() if stats else None, request.effort())

    def from_cache(self, seconds: float) -> Self:
        """A copy whose `stats` say that it came from the cache, and how long that took."""
        if not self.stats:
            return self
        return replace(self, stats=self.stats | {"seconds": round(seconds, 6), "cached": True})

    def render(self, echo: dict[str, Any]) -> bytes:
        """The JSON of the whole result. `echo` has the fields that repeat one caller's request."""
        stats = {"stats": self.stats} if self.stats else {}
        return merge_json_objects(to_json(echo), self.body, to_json(stats))

    def pack(self, key: str) -> bytes:
        """Three lines: the format with a checksum, the other fields, and the body."""
        about = {name: value for name, value in vars(self).items() if name != "body"}
        content = to_json(about) + b"\n" + self.body
        return _first_line(key, content) + b"\n" + content

    @classmethod
    def unpack(cls, key: str, packed: bytes | None) -> Self | None:
        """The result, or None if it is missing, damaged, or belongs under another key."""
        first_line, _, content = (packed or b"").partition(b"\n")
        if first_line != _first_line(key, content):
            return None
        about, _, body = content.partition(b"\n")
        fields = from_json(about)
        fields["standing"] = Standing(fields["standing"])
        return cls(body, **fields)


def _first_line(key: str, content: bytes) -> bytes:
    return b"%s %s" % (FORMAT, digest(key.encode() + content).encode())
