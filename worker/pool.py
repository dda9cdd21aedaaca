"""Answers requests in worker processes, so that no search runs in a web process."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from winnable.solvers.verbs import VERBS


class Pool:
    def __init__(self) -> None:
        self._processes = ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"))

    def answer(self, verb: str, data: object) -> dict[str, Any]:
        return self._processes.submit(_answer, verb, data).result()

    def close(self) -> None:
        self._processes.shutdown()


def _answer(verb: str, data: object) -> dict[str, Any]:
    result: dict[str, Any] = VERBS[verb].answer(data).to_json()
    return result
