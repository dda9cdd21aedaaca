"""Runs CP-SAT within a budget. OR-Tools is slow to import, so that happens on first use."""

import resource
from typing import TYPE_CHECKING

from winnable.solvers.budget import Budget, OutOfBudgetError

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpSolver

SECONDS_BETWEEN_POLLS = 0.02


def has_room() -> bool:
    """Whether the address space is unlimited. OR-Tools aborts if it is refused memory."""
    return resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY


def new_model() -> "CpModel":
    from ortools.sat.python import cp_model

    return cp_model.CpModel()


def new_solver() -> "CpSolver":
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # CP-SAT's own handler for Ctrl-C would replace Python's, and not put it back.
    solver.parameters.catch_sigint_signal = False
    return solver


def is_infeasible(model: "CpModel", budget: Budget) -> bool:
    """Whether CP-SAT proves that the model has no solution.

    It solves on another thread, so that this one can take a Ctrl-C or a cancel.
    """
    from concurrent.futures import ThreadPoolExecutor, wait

    from ortools.sat.python import cp_model

    solver = new_solver()
    solver.parameters.max_time_in_seconds = max(budget.seconds_left, 0)
    # OR-Tools documents this limit only for its plain SAT solver, so it is no guarantee here.
    solver.parameters.max_memory_in_mb = budget.megabytes
    # The models are logical rather than linear, so a linear relaxation would only cost time.
    solver.parameters.linearization_level = 0
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(solver.solve, model)
        try:
            while wait([solving], SECONDS_BETWEEN_POLLS).not_done:
                if budget.is_cancelled():
                    raise OutOfBudgetError("cancelled")
        finally:
            # The solver misses a stop that comes before its search has begun, so the stop is
            # repeated.
            while not solving.done():
                solver.stop_search()
                wait([solving], SECONDS_BETWEEN_POLLS)
    if solving.result() == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model: {model.validate()}")
    return solving.result() == cp_model.INFEASIBLE
