"""Tells a process that can never start from one that has died and should be restarted."""

import multiprocessing
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_bool, c_char

MOST_FAULT_BYTES = 2000


class CannotStartError(Exception):
    """A child has failed before it ever started, so restarting it would not help."""


class StartUp:
    """How the start of one kind of child has gone, in memory that all their processes share."""

    def __init__(self) -> None:
        self._has_succeeded = multiprocessing.RawValue(c_bool, False)
        self._fault = multiprocessing.RawArray(c_char, MOST_FAULT_BYTES)

    @property
    def has_succeeded(self) -> bool:
        """Whether any of the processes has ever started."""
        return bool(self._has_succeeded.value)

    @property
    def fault(self) -> str:
        """The error that kept a process from starting, if one has been reported."""
        return bytes(self._fault.raw).rstrip(b"\0").decode(errors="replace")

    def succeed(self) -> None:
        self._has_succeeded.value = True

    @contextmanager
    def reporting_fault(self) -> Iterator[None]:
        """Until the first success, an error ends the process quietly, and is left to the parent.

        The parent says it once, where each process would have printed its own traceback.
        """
        try:
            yield
        except Exception as error:
            if self.has_succeeded:
                raise
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {place.filename}, line {place.lineno}: {error}"
            encoded = fault.encode(errors="replace")[:MOST_FAULT_BYTES]
            self._fault.raw = encoded.ljust(MOST_FAULT_BYTES, b"\0")
            sys.exit(1)
