import doctest
import re

import pytest

import winnable
from tests.docs.examples import (
    COMMAND_LANGUAGES,
    DATA_LANGUAGES,
    PAGES,
    ROOT,
    RUN_BY_CI,
    Block,
    Reader,
    blocks_of,
    missing_programs,
)
from tests.support.servers import LiveService


def for_pages_with(is_wanted):
    pages = [page for page in PAGES if any(map(is_wanted, blocks_of(page)))]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    flags = ["--workers", 1, "--stock-size", 0]
    live = LiveService(tmp_path_factory.mktemp("data"), None, flags, ["--web-workers", 1])
    yield live
    live.stop()


def test_no_example_escapes_the_tests_by_its_label():
    looks_like_a_command = re.compile(r"^(\$ |>>> |(winnable|curl|make|python) [^:]*$)", re.M)
    for page in PAGES:
        for block in blocks_of(page):
            if block.language not in COMMAND_LANGUAGES:
                assert block.language in DATA_LANGUAGES, f"{page.name}: {block.text}"
                assert not looks_like_a_command.search(block.text), f"{page.name}: {block.text}"


def test_ci_runs_the_commands_that_these_tests_leave_to_it():
    lines = (ROOT / ".ci" / "run").read_text().splitlines()
    for command in RUN_BY_CI:
        assert any(line.split()[:2] == command.split() for line in lines)


@for_pages_with(lambda block: ">>>" in block.text)
def test_the_python_sessions_give_what_they_show(page):
    text = "\n".join(block.text for block in blocks_of(page) if ">>>" in block.text)
    examples = doctest.DocTestParser().get_doctest(text, {"winnable": winnable}, "", str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


@pytest.mark.thorough
@pytest.mark.xdist_group("examples")  # One process runs them all, so that they share a service.
@for_pages_with(lambda block: block.is_run)
def test_the_commands_and_scripts_work(page, tmp_path, request):
    if missing := missing_programs(page):
        pytest.skip(f"{missing[0]} is not installed")
    blocks, port = blocks_of(page), None
    starts_its_own = any("servers" in block.options for block in blocks)
    if not starts_its_own and any("localhost:8000" in block.text for block in blocks):
        port = request.getfixturevalue("service").port
    with Reader(tmp_path, port) as reader:
        for block in blocks:
            reader.follow(block)


@pytest.mark.parametrize(
    "block",
    [
        Block("sh", {}, "false\ntrue\n"),
        Block("sh", {}, "false | cat\n"),
        Block("console", {}, "$ echo one\ntwo\n"),
        Block("python", {}, "1 / 0\n"),
    ],
)
def test_a_reader_notices_a_broken_example(block, tmp_path):
    with Reader(tmp_path) as reader, pytest.raises(AssertionError):
        reader.follow(block)
