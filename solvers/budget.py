"""What one request may spend, shared by all the searches that it makes."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

Reason = Literal["time", "nodes", "memory", "cancelled"]
Progress = dict[str, int]
#: Called with the progress some 50 times a second. It returns true to cancel the work.
Watcher = Callable[[Progress], bool]

MEGABYTE = 2**20
DEFAULT_MEGABYTES = 1024
NO_NODE_LIMIT = 2**62
NODES_BETWEEN_POLLS = 64
#: The largest fraction of a budget that `holding_back` keeps for a later stage.
MOST_HELD_BACK = 0.1
CAUSES: dict[Reason, str] = {
    "time": "the time ran out",
    "nodes": "max_nodes ran out",
    "memory": "max_memory ran out",
    "cancelled": "the search was cancelled",
}


class OutOfBudgetError(Exception):
    """A budget ran out, or the work was cancelled. `reason` says which."""

    reason: Reason

    def __init__(self, reason: Reason, detail: str = "") -> None:
        """The `detail` goes on from the cause, and says which part of the work was stopped."""
        super().__init__(reason)
        self.reason, self.detail = reason, detail

    def __str__(self) -> str:
        return f"{CAUSES[self.reason]} {self.detail}".strip()


def reporting(watcher: Watcher | None, progress: Callable[[], Progress]) -> Watcher | None:
    """A watcher for each search of a larger task. It reports the whole task's `progress`."""
    if watcher is None:
        return None
    return lambda _search_progress: watcher(progress())


@dataclass
class Budget:
    """The limits on time, nodes and memory, and how much of the first two has been spent."""

    seconds: float = math.inf
    max_nodes: int = NO_NODE_LIMIT
    megabytes: int = DEFAULT_MEGABYTES
    watcher: Watcher | None = None
    threads: int = 1
    #: The nodes that have been spent.
    nodes: int = 0
    #: What the watcher is told besides the nodes.
    notes: Progress = field(default_factory=dict)
    started: float = field(default_factory=time.perf_counter)

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self.started

    @property
    def seconds_left(self) -> float:
        return self.seconds - self.elapsed

    @property
    def nodes_left(self) -> int:
        return max(self.max_nodes - self.nodes, 0)

    @property
    def is_repeatable(self) -> bool:
        """Whether nodes are limited, in which case every machine must give the same answer."""
        return self.max_nodes < NO_NODE_LIMIT

    def afresh(self, watcher: Watcher | None) -> "Budget":
        """A budget with the same limits, of which nothing has been spent."""
        return Budget(self.seconds, self.max_nodes, self.megabytes, watcher, self.threads)

    @contextmanager
    def share(self, fraction: float) -> Iterator[None]:
        """Inside the `with` block, only this fraction of what is left may be spent.

        A repeatable budget limits only the nodes, so that the answer does not depend on the clock.
        """
        full_limits = self.seconds, self.max_nodes
        if self.is_repeatable:
            self.max_nodes = self.nodes + int(fraction * self.nodes_left)
        else:
            self.seconds = self.elapsed + fraction * self.seconds_left
        try:
            yield
        finally:
            self.seconds, self.max_nodes = full_limits

    @contextmanager
    def holding_back(self, nodes: int, seconds: float) -> Iterator[None]:
        """Inside the `with` block, these nodes and seconds are kept back for a later stage."""
        full_limits = self.seconds, self.max_nodes
        self.seconds -= min(seconds, MOST_HELD_BACK * self.seconds)
        if self.is_repeatable:
            self.max_nodes -= min(nodes, int(MOST_HELD_BACK * self.max_nodes))
        try:
            yield
        finally:
            self.seconds, self.max_nodes = full_limits

    @contextmanager
    def part(self, nodes: int) -> Iterator["Budget"]:
        """A separate budget that counts from 0. What it spends is then charged to this one."""
        part = replace(self, max_nodes=min(nodes, self.nodes_left), nodes=0)
        try:
            yield part
        finally:
            self.nodes += part.nodes

    def is_cancelled(self, more_nodes: int = 0) -> bool:
        """Reports to the watcher. `more_nodes` are those of a search that is still running."""
        if self.watcher is None:
            return False
        return bool(self.watcher({"nodes": self.nodes + more_nodes} | self.notes))

    def interruption(self) -> Reason | None:
        """Why the work must stop now although nodes may be left, or None if it can go on."""
        if self.is_cancelled():
            return "cancelled"
        return "time" if self.seconds_left < 0 else None

    def check(self) -> None:
        """Raises `OutOfBudgetError` if the work is cancelled or the time is up."""
        if reason := self.interruption():
            raise OutOfBudgetError(reason)

    def spend(self, nodes: int) -> None:
        """Counts work that was done elsewhere. Raises `OutOfBudgetError` if it does not fit."""
        if nodes > self.nodes_left:
            self.nodes = self.max_nodes
            raise OutOfBudgetError("nodes")
        self.nodes += nodes

    def spend_node(self) -> None:
        """Counts a node of a search in Python. Raises `OutOfBudgetError` if the budget is spent."""
        if self.nodes % NODES_BETWEEN_POLLS == 0:
            self.check()
        self.spend(1)
