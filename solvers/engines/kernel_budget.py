"""Hands a budget to a search in the kernel, and charges it with what the search spent."""

from typing import cast

from winnable.solvers import _kernel
from winnable.solvers.budget import MEGABYTE, Budget, OutOfBudgetError, Reason


def limits_of(budget: Budget) -> _kernel.Limits:
    threads = 1 if budget.is_repeatable else budget.threads
    memory = budget.megabytes * MEGABYTE
    return _kernel.Limits(budget.seconds_left, budget.nodes_left, memory, threads)


def charge(report: _kernel.Report, budget: Budget) -> Reason | None:
    """Counts the search's nodes, and returns which limit stopped it, if one did."""
    budget.nodes += report.nodes
    return None if report.stop is None else cast(Reason, report.stop.name)


def charge_or_raise(report: _kernel.Report, budget: Budget) -> None:
    """Like `charge`, but raises `OutOfBudgetError` if a limit stopped the search."""
    if reason := charge(report, budget):
        raise OutOfBudgetError(reason)
