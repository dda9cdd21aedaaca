"""What is stored about the deal pool.

The pool has a bucket for each game, rules and difficulty that callers ask for. A bucket holds the
deals that one seed gives, in order. So no deal is in it twice, and for any deals that a caller gets
there is a seed that gives exactly those deals.

The keys, each `KIND` and each alias are the names that format 1 stores, and must not change.
"""

import secrets
import time
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field

from winnable.layouts.game import Game
from winnable.layouts.games.registry import find_game
from winnable.solvers.difficulty.bands import Difficulty
from winnable.solvers.generate.search import Cursor
from winnable.solvers.generate.seed_sequence import sequence_for
from winnable.solvers.version import solver_version
from winnable.worker.jobs.records import Reader, Record
from winnable.worker.storage.base import Transaction

DAY = 86_400
MOST_BUCKETS = 64
#: A bucket gets a new id each day, and its records last longer than that. So none of them expires
#: while the bucket is in use.
TTL = 1.1 * DAY
#: This key gets a new random value whenever a bucket may need filling, so workers poll no other.
CHANGE_TOKEN_KEY = "stock:bell"


class Bucket(BaseModel):
    game: str | dict[str, Any]
    rules: dict[str, Any]
    difficulty: Difficulty | None
    last_asked: float = 0

    def find_game(self) -> Game:
        return find_game(self.game, self.rules)

    @property
    def name(self) -> str:
        game = self.find_game()
        name = f"{game.signature}:{self.difficulty or ''}"
        # A built-in game that is seldom won takes its deals from a list. A user's copy of that
        # game has the same signature but not the list, so the two cannot share their deals.
        return f"{name}:listed" if sequence_for(game).is_short else name

    def todays_id(self) -> str:
        return f"{self.name}:{solver_version()}:{int(time.time() // DAY)}"


class Demand(Record):
    """The one record of the buckets that callers have asked for, by name, with the latest last."""

    KIND = "stock"

    id: str = "wanted"
    buckets: Annotated[dict[str, Bucket], Field(alias="shelves")] = Field(default_factory=dict)

    @classmethod
    def current(cls, source: Reader) -> Self:
        empty = cls()
        return cls.load(source, empty.id) or empty


class Taken(Record):
    """How many of a bucket's deals are gone, which is the index of the next one to hand out."""

    KIND = "stock:taken"

    count: int = 0

    @classmethod
    def current(cls, source: Reader, bucket_id: str) -> Self:
        return cls.load(source, bucket_id) or cls(id=bucket_id)


class Filled(Record):
    """How many deals have been put in a bucket, and where the search for more goes on."""

    KIND = "stock:filled"

    count: int = 0
    cursor: Cursor
    seconds_since_find: float = 0
    #: Until then, one worker is filling the bucket and the others leave it alone.
    lease_ends: Annotated[float, Field(alias="held_until")] = 0


def deal_key(bucket_id: str, index: int) -> str:
    return f"stock:deal:{bucket_id}:{index}"


def notify_refillers(transaction: Transaction) -> None:
    """Tells the workers that a bucket may need filling."""
    transaction.write(CHANGE_TOKEN_KEY, secrets.token_bytes(8), DAY)


def change_token(source: Reader) -> bytes | None:
    """A value that is different after each `notify_refillers`."""
    return source.read(CHANGE_TOKEN_KEY)
