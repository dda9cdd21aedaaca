import gc
import importlib.util
import os
import signal
import sys
from functools import partial

import pytest

from tests.support.pins import check_pins

COMPILED_MODULES = {"--kernel": "winnable.solvers._kernel", "--native": "winnable.layouts._native"}


def pytest_addoption(parser):
    parser.addoption(
        "--kernel", help="another build of the kernel to test, such as a sanitized one"
    )
    parser.addoption("--native", help="another build of layouts/native to test")
    parser.addoption("--rewrite", action="store_true", help="store new pins and generated pages")


def pytest_configure(config):
    # A background job starts with Ctrl-C ignored, and so would every process that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # With Python's default of 700, an eighth of the tests' time would go to looking for garbage.
    gc.set_threshold(100_000)
    for option, name in COMPILED_MODULES.items():
        if path := config.getoption(option):
            spec = importlib.util.spec_from_file_location(name, path)
            sys.modules[name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(sys.modules[name])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A user's machine may lack a program that a test needs. CI may not."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report


@pytest.fixture
def pinned(request):
    """Asserts that a file holds the text. With --rewrite, makes it so: it is no promise."""

    def check(path, text):
        if request.config.getoption("--rewrite"):
            path.write_text(text, "utf-8")
        assert path.read_text("utf-8") == text, (
            "if the change is meant: make test test-rest ARGS=--rewrite"
        )

    return check


@pytest.fixture
def promised(request):
    """Asserts that a file of pins holds the facts. --rewrite may add to it, and no more."""
    return partial(check_pins, may_add=request.config.getoption("--rewrite"))


@pytest.fixture
def cli(capsys):
    """Runs a command line in this process, and returns its status, its output and its errors."""
    from winnable.cli import run

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return call


@pytest.fixture(params=["sqlite", "redis"])
def redis_server(request, tmp_path):
    """None, and then a real Redis: each test that takes this runs on both back ends."""
    from tests.support.servers import HAS_REDIS, RedisServer

    if request.param == "sqlite":
        yield None
        return
    if not HAS_REDIS:
        pytest.skip("redis-server is not installed")
    server = RedisServer(tmp_path)
    yield server
    server.kill()
