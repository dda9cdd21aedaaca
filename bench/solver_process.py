"""Solvers as processes: one that answers a line of JSON with another, and whole commands."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, NamedTuple

from winnable.solvers.budget import MEGABYTE

WINNABLE = [sys.executable, "-m", "winnable"]
OURS = [*WINNABLE, "solve", "--batch", "-"]
LAUNCHER = [sys.executable, "-I", "-S", str(Path(__file__).with_name("launcher.py"))]


class Usage(NamedTuple):
    seconds: float
    #: The most memory that the process, or any one of its children, held.
    peak_megabytes: float


class MeasuredProcess(subprocess.Popen[bytes]):
    def __init__(self, command: list[str], stdin: int | IO[str], stdout: int) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self._report = Path(self._folder.name) / "usage"
        super().__init__([*LAUNCHER, self._report, *command], stdin=stdin, stdout=stdout)

    def usage(self) -> Usage:
        """Closes the process's input, and waits for its end."""
        with self._folder:
            self.communicate()
            # Our status 3 says only that some deal was left undecided.
            if self.returncode not in (0, 3):
                raise subprocess.CalledProcessError(self.returncode, self.args)
            seconds, peak_bytes = map(float, self._report.read_text().split())
        return Usage(seconds, peak_bytes / MEGABYTE)


def time_command(command: list[str], requests: Iterable[dict[str, Any]] = ()) -> Usage:
    """Runs a command with the requests as its standard input, and throws its output away."""
    with tempfile.TemporaryFile("w+") as file:
        file.writelines(json.dumps(request) + "\n" for request in requests)
        file.seek(0)
        return MeasuredProcess(command, file, subprocess.DEVNULL).usage()


@dataclass
class Record:
    """What one solver did with one workload."""

    seconds: list[float] = field(default_factory=list)
    verdicts: list[str] = field(default_factory=list)
    #: The lengths of the winning lines, if the solver gives them.
    lengths: list[int] = field(default_factory=list)
    #: For each deal, the length of its shortest line if the solver has proved one.
    shortest: list[int | None] = field(default_factory=list)
    peak_megabytes: float = 0


class SolverProcess:
    """The solver starts with its first request, whose time therefore includes the start-up."""

    def __init__(self, command: list[str]) -> None:
        self.record = Record()
        self._name = command[0]
        self._process = MeasuredProcess(command, subprocess.PIPE, subprocess.PIPE)
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._answers = self._process.stdin, self._process.stdout
        self._answers.readline()  # The launcher says that it is ready.

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        line = json.dumps(request).encode() + b"\n"
        started = time.perf_counter()
        self._requests.write(line)
        self._requests.flush()
        answer = self._answers.readline()
        self.record.seconds.append(time.perf_counter() - started)
        result: dict[str, Any] = json.loads(answer or "{}")
        if "verdict" not in result:
            raise SystemExit(f"{self._name} gave no verdict: {answer.decode()!r}")
        self.record.verdicts.append(result["verdict"])
        if result.get("moves"):
            self.record.lengths.append(len(result["moves"]))
        self.record.shortest.append(result.get("length") if result.get("shortest") else None)
        return result

    def finish(self) -> Record:
        self.record.peak_megabytes = self._process.usage().peak_megabytes
        return self.record
