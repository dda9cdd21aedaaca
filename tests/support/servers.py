"""Real servers on loopback, for tests and benchmarks."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import redis
import requests

from tests.support.command import COMMAND

HAS_REDIS = shutil.which("redis-server") is not None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=40):
    """Calls `condition` until it is true, and returns its value. Connection errors are ignored."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError, redis.ConnectionError):
            if value := condition():
                return value
        time.sleep(0.02)
    raise TimeoutError(f"still not so after {seconds} s")


class RedisServer:
    def __init__(self, folder, from_dump=False, config=()):
        self.folder, self.port, self.config = folder, free_port(), config
        self.appends = "no" if from_dump else "yes"
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        flags = f"--bind 127.0.0.1 --port {self.port} --appendonly {self.appends} --dir".split()
        # Like Python, it then ignores SIGXFSZ, so a limit on the size of files acts as a full disk.
        self.process = subprocess.Popen(
            ["redis-server", *self.config, *flags, self.folder],
            stdout=subprocess.DEVNULL,
            restore_signals=False,
        )
        eventually(self.client.ping)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Program:
    """`winnable serve` or `winnable worker`, with its log."""

    def __init__(self, *arguments, command=COMMAND, **options):
        self.log = []
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stderr=subprocess.PIPE,
            start_new_session=True,
            **options,
        )
        threading.Thread(target=self.log.extend, args=(self.process.stderr,), daemon=True).start()

    def events(self):
        return [json.loads(line) for line in self.log if line.startswith(b"{")]

    def children(self, name=""):
        """The ids of the processes that it has started, oldest first."""
        starts = [each for each in self.events() if each["message"].startswith(f"started {name}")]
        return [each["child"] for each in starts]

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def stop(self):
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(20)
        self.kill()


class LiveService:
    """The whole service: one program with SQLite, or two with Redis.

    `flags` are for both `winnable serve` and `winnable worker`, and `serve_flags` for the first.
    """

    def __init__(self, folder, redis_server=None, flags=(), serve_flags=(), **options):
        self.folder, self.redis, self.port = folder, redis_server, free_port()
        self.flags, self.serve_flags = flags, serve_flags
        #: Further arguments for the `Popen` of `winnable serve`.
        self.options = options
        self.url = f"http://127.0.0.1:{self.port}"
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.stop()

    def start(self):
        serve = ["serve", "--port", self.port, *self.flags, *self.serve_flags]
        if self.redis:
            self.web = Program(*serve, "--redis", self.redis.url, "--workers", 0, **self.options)
            self.workers = Program("worker", *self.flags, "--redis", self.redis.url)
        else:
            self.web = self.workers = Program(*serve, "--data", self.folder, **self.options)
        eventually(lambda: self.get("/readyz").ok)

    def get(self, path, **headers):
        return requests.get(self.url + path, headers=headers, timeout=60)

    def post(self, path, body, wait=30):
        headers = {"Prefer": f"wait={wait}"}
        return requests.post(self.url + path, json=body, headers=headers, timeout=60)

    def delete(self, path):
        return requests.delete(self.url + path, timeout=60)

    def submit(self, path, body):
        """The address of a new job."""
        response = self.post(path, body, wait=0)
        assert response.status_code == 202, response.text
        return response.headers["Location"]

    def finished(self, job):
        def state():
            found = self.get(job, Prefer="wait=5").json()
            return found["status"] in ("done", "failed", "cancelled") and found

        return eventually(state, 90)

    def metric(self, name):
        lines = self.get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(name))

    def runs_in_bulk(self, job):
        in_bulk = self.metric('winnable_queue_depth{queue="bulk"}')
        return in_bulk and self.get(job).json()["status"] == "running"

    def kill(self):
        self.web.kill()
        self.workers.kill()

    def stop(self):
        self.web.stop()
        self.workers.stop()


@contextmanager
def temporary_service(with_redis, flags=(), serve_flags=(), redis_config=()):
    with tempfile.TemporaryDirectory() as name:
        redis_server = RedisServer(Path(name), config=redis_config) if with_redis else None
        try:
            with LiveService(Path(name), redis_server, flags, serve_flags) as live:
                yield live
        finally:
            if redis_server:
                redis_server.kill()


def stall_in_upload(port):
    """A connection that has sent the start of a request, and sends no more."""
    client = socket.create_connection(("127.0.0.1", port), timeout=60)
    client.sendall(b"POST /v1/solve HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{")
    return client


def is_running(process):
    """A process that has ended still exists, as a zombie, until its parent waits for it."""
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
