"""The command among signals, closed streams, full disks and other programs' variables."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
from importlib import metadata

import psutil
import pytest

from tests.support.command import COMMAND
from tests.support.hard_deals import HARD_KLONDIKE
from tests.support.servers import Program, eventually, free_port, is_running
from winnable.cli import command
from winnable.solvers.process_pool import usable_cores

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full or cgroups")


@pytest.fixture(autouse=True)
def cache_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


@pytest.mark.thorough
@pytest.mark.parametrize("signal_", [signal.SIGTERM, signal.SIGKILL], ids=lambda s: s.name)
@pytest.mark.parametrize(
    "arguments",
    [
        "survey king-albert --count 100000",
        "generate klondike --count 1000000",
        "solve --batch hard",
    ],
)
def test_no_process_outlives_the_command(tmp_path, arguments, signal_):
    (tmp_path / "hard").write_text((json.dumps(HARD_KLONDIKE | {"timeout": 200}) + "\n") * 8)
    # There is no pgrep on this path.
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": ""}, "stdout": subprocess.DEVNULL}
    program = Program(*arguments.split(), "--jobs", 2, **options)
    try:
        parent = psutil.Process(program.process.pid)
        eventually(lambda: sum(child.cpu_times().user > 1 for child in parent.children()) == 2)
        children = parent.children()
        parent.send_signal(signal_)
        eventually(lambda: not any(map(is_running, children)), 20)
        if signal_ == signal.SIGTERM:
            assert (program.process.wait(), program.log) == (143, [])
    finally:
        program.kill()


def test_what_stops_the_processes_is_a_declared_dependency():
    assert [need for need in metadata.requires("winnable") if need.startswith("psutil")]


@only_linux
@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("solve klondike 1 >/dev/full", 1, "No space left"),
        ("generate klondike --json >/dev/full", 1, "No space left"),
        ("survey fortress --count 3 --format csv >/dev/full", 1, "No space left"),
        ("solve --batch one >/dev/full", 1, "No space left"),
        ("explain klondike 68 --dot /dev/full", 1, "No space left"),
        ("solve klondike - <&-", 2, "Standard input is closed"),
        ("solve --batch - <&-", 2, "Standard input is closed"),
        ("generate klondike --json >&-", 0, ""),
        ("solve klondike 1 2>&-", 0, ""),
    ],
)
def test_a_stream_that_fails_gives_one_line(tmp_path, arguments, status, message):
    (tmp_path / "one").write_text('{"game": "klondike", "deal": 1}')
    shell = f"{shlex.join(COMMAND)} {arguments}"
    done = subprocess.run(shell, shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (status, int(bool(message)))
    assert message in done.stderr


@pytest.mark.parametrize(("value", "port"), [("tcp://10.0.0.11:80", 8000), ("8123", 8123)])
def test_the_variable_that_kubernetes_sets_is_no_port(monkeypatch, value, port):
    monkeypatch.setenv("WINNABLE_PORT", value)
    assert command.commands["serve"].make_context("serve", []).params["port"] == port


def test_the_port_listens_when_the_log_says_so(tmp_path):
    port = free_port()
    flags = ["--port", port, "--data", tmp_path, "--workers", 0, "--web-workers", 1]
    program = Program("serve", *flags)
    try:
        eventually(lambda: any(b"Serving on" in line for line in program.log))
        socket.create_connection(("127.0.0.1", port)).close()
    finally:
        program.stop()
    assert program.process.returncode == 0


@only_linux
def test_a_containers_limit_counts_as_its_cores(monkeypatch, tmp_path):
    limit, own = "/sys/fs/cgroup/cpu.max", tmp_path / "cpu.max"
    exists, open_ = os.path.exists, open
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(64)))
    monkeypatch.setattr("os.path.exists", lambda path: path == limit or exists(path))
    monkeypatch.setattr(
        "builtins.open", lambda path, *a, **k: open_(own if path == limit else path, *a, **k)
    )
    own.write_text("250000 100000\n")
    assert usable_cores() == 3
