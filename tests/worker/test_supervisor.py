"""Only a child that has never started, and ends by itself, is not restarted."""

from types import SimpleNamespace

import pytest

from winnable.worker.start_up import CannotStartError, StartUp
from winnable.worker.supervisor import Child


def child_with_status(status):
    return Child("web server", print, 1, StartUp(), SimpleNamespace(exitcode=status))


@pytest.mark.parametrize("status", [None, -9])
def test_a_child_that_still_runs_or_was_killed_may_yet_start(status):
    child_with_status(status).raise_if_unable_to_start()


def test_a_child_that_ends_by_itself_cannot_start_unless_it_has_before():
    child = child_with_status(1)
    with pytest.raises(CannotStartError, match="It ended with status 1"):
        child.raise_if_unable_to_start()
    child.start_up.succeed()
    child.raise_if_unable_to_start()


def test_a_fault_is_left_to_the_parent_only_before_the_first_start():
    child = child_with_status(None)
    with pytest.raises(SystemExit), child.start_up.reporting_fault():
        raise ImportError("no such name")
    with pytest.raises(CannotStartError, match=r"ImportError at .*: no such name$"):
        child.raise_if_unable_to_start()
    child.start_up.succeed()
    with pytest.raises(ImportError), child.start_up.reporting_fault():
        raise ImportError
