"""A time slice is one run of an execution on a worker. It ends early if others are waiting.

A batch, a survey and a search for deals are made of steps. They yield between two steps, and resume
from their checkpoint. A single search cannot resume, so it is preempted only after the time of many
slices. It starts again later, and may then run for several times as long as it had run.
"""

import time
from collections.abc import Callable

from winnable.solvers.budget import Progress
from winnable.worker.jobs.records import Checkpoint

#: A step is first preempted after the time of this many slices. With the default settings that is
#: just over the default timeout, so most searches are never preempted.
SLICES_PER_STEP = 12
#: A step that was preempted may next run this many times as long. All the runs that one search
#: loses then add up to less than 4/3 of the one that it finishes.
STEP_GROWTH_FACTOR = 4


class StoppedError(Exception):
    """The time slice is over, so whatever the current step had found is not its answer."""


class TimeSlice:
    """The slice ends as soon as `must_stop` is true, or after `seconds` if `should_yield` is."""

    def __init__(
        self,
        checkpoint: Checkpoint,
        max_seconds: float | None,
        seconds: float,
        must_stop: Callable[[], bool],
        should_yield: Callable[[], bool],
    ) -> None:
        #: A handler must bring this up to date before any call that can raise `StoppedError`.
        self.checkpoint = checkpoint
        #: The service's limit for one request, over all its time slices.
        self.max_seconds = max_seconds
        #: The progress of the current search, and of the batch if it is part of one.
        self.search_progress: Progress = {}
        self.batch_progress: Progress = {}
        self._must_stop, self._should_yield = must_stop, should_yield
        self._step_started = time.monotonic()
        self._ends = self._step_started + seconds
        self._step_limit = max(checkpoint.step_seconds, SLICES_PER_STEP * seconds)
        self._is_stopped = False

    @property
    def progress(self) -> Progress:
        return self.batch_progress or self.search_progress

    def watch(self, progress: Progress) -> bool:
        """The `Watcher` of the execution's searches. Once it returns True, it always will."""
        self.search_progress = progress
        if self._is_stopped:
            return True
        elapsed = time.monotonic() - self._step_started
        if elapsed > self._step_limit and self._should_yield():
            self.checkpoint.step_seconds = STEP_GROWTH_FACTOR * elapsed
            self._is_stopped = True
        elif self._must_stop():
            self._is_stopped = True
        return self._is_stopped

    def raise_if_stopped(self) -> None:
        """Raises `StoppedError` if a search has been told to stop."""
        if self._is_stopped:
            raise StoppedError

    def begin_step(self) -> None:
        """Raises `StoppedError` if the time slice is over."""
        self._step_started = time.monotonic()
        is_used_up = self._step_started > self._ends
        if (is_used_up and self._should_yield()) or self._must_stop():
            self._is_stopped = True
        self.raise_if_stopped()
