"""Answers one line of a batch. Whatever the line holds, the answer is one line of JSON."""

from enum import IntEnum
from typing import Any

from winnable.layouts.errors import InputError
from winnable.layouts.frozen import Frozen
from winnable.layouts.games.user_files import with_file_read
from winnable.layouts.text.parse_json import read_json
from winnable.layouts.text.write_json import json_text
from winnable.solvers.budget import OutOfBudgetError, Watcher
from winnable.solvers.verbs import VERBS
from winnable.worker.batch.line_reader import LONGEST_LINE


class Outcome(IntEnum):
    ANSWERED = 0
    UNKNOWN = 1
    BAD_INPUT = 2
    FAILED = 3


class LineAnswerer(Frozen):
    """It is sent to the processes of a pool, so it holds only the name of its verb."""

    verb: str
    #: The keys from the command's flags. A line's own keys override them.
    defaults: dict[str, Any]

    def answer(self, line: bytes, _watcher: Watcher | None) -> tuple[Outcome, bytes]:
        data = None
        try:
            if len(line) > LONGEST_LINE:
                raise InputError(f"The line is over the limit of {LONGEST_LINE:,} bytes.")
            data = read_json(line, "The line")
            result = VERBS[self.verb].answer(self._with_defaults(data))
        except InputError as error:
            return Outcome.BAD_INPUT, error_json(data, "Bad input", str(error))
        except OutOfBudgetError as spent:
            return Outcome.UNKNOWN, error_json(data, "Over a limit", f"No answer: {spent}.")
        except Exception as error:
            import logging  # slow to import

            logging.getLogger(__name__).exception("A request failed")
            return Outcome.FAILED, error_json(data, "Internal error", str(error))
        outcome = Outcome.UNKNOWN if result.is_unknown else Outcome.ANSWERED
        return outcome, result.model_dump_json().encode()

    def answer_after_crash(self, line: bytes) -> tuple[Outcome, bytes]:
        """The answer for a line whose process died."""
        try:
            data = read_json(line, "The line")
        except InputError:
            data = None
        return Outcome.FAILED, error_json(data, "Internal error", "The solver's process died.")

    def _with_defaults(self, data: object) -> object:
        if not isinstance(data, dict):
            return data
        merged = self.defaults | data
        if "game" in merged:
            merged["game"] = with_file_read(merged["game"])
        if "rules" in self.defaults and isinstance(data.get("rules"), dict):
            merged["rules"] = self.defaults["rules"] | data["rules"]
        return merged


def error_json(data: object, title: str, detail: str) -> bytes:
    """What a batch gives in place of the result of the request `data`."""
    request_id = data.get("id") if isinstance(data, dict) else None
    return json_text({"id": request_id, "error": {"title": title, "detail": detail}}).encode()
