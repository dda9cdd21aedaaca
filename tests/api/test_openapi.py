"""The running service against its own description, and against the examples in its manual."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.servers import LiveService
from winnable.solvers.verbs import VERBS

# One process runs them all, so that the service is started once.
pytestmark = pytest.mark.xdist_group("openapi")

MANUAL = Path(__file__).parents[2] / "docs" / "http.md"
CLIENT = MANUAL.with_name("typescript")
#: A query's rules may be spelt in more ways than its types say, such as `yes` or `none`.
LOOSE_QUERIES = """
[[operations]]
include-path-regex = "^/v1/games/"
checks.negative_data_rejection.enabled = false
phases.coverage.enabled = false
"""


def manual():
    return MANUAL.read_text("utf-8")


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    limits = ["--max-timeout", 5, "--max-survey", 3, "--max-count", 2, "--stock-size", 0]
    processes = ["--workers", 1, "--web-workers", 1]
    with LiveService(tmp_path_factory.mktemp("data"), serve_flags=processes + limits) as live:
        yield live


@pytest.mark.thorough
def test_schemathesis_finds_no_fault(service, tmp_path):
    # A schema cannot say that each card must occur once, so a 422 for data that fits it is right.
    flags = "--seed 1 --max-examples 5 --exclude-checks positive_data_acceptance --no-color"
    (tmp_path / "schemathesis.toml").write_text(LOOSE_QUERIES)
    tool = Path(sys.executable).with_name("schemathesis")
    command = [tool, "run", f"{service.url}/openapi.json", *flags.split()]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:]


@pytest.mark.thorough
def test_a_generated_client_compiles_and_uses_every_verb(service, tmp_path):
    if not (CLIENT / "node_modules").exists():
        pytest.skip("npm has not installed the typed client's tools")
    for name in ("package.json", "tsconfig.json", "client.ts"):
        text = (CLIENT / name).read_text("utf-8")
        (tmp_path / name).write_text(text.replace("http://localhost:8000", service.url), "utf-8")
    (tmp_path / "node_modules").symlink_to(CLIENT / "node_modules")
    (commands,) = re.findall(r"```sh typed-client\n(.*?)```", manual(), re.DOTALL)
    script = commands.replace("http://localhost:8000", service.url)
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    printed = dict(re.findall(r"^(\w+): (.*)", done.stdout, re.MULTILINE))
    assert printed.keys() >= VERBS.keys()
    expected = {"solve": "solvable", "verify": "true", "deal": "4H", "review": "null", "game": "3"}
    expected |= {"days": "2026-01-02", "batch": "solvable unsolvable"}
    assert printed.items() >= expected.items()


def test_the_examples_of_the_api_leave_the_rules_alone(service):
    paths = service.get("/openapi.json").json()["paths"]
    body = paths["/v1/solve"]["post"]["requestBody"]["content"]["application/json"]
    assert "rules" not in body["example"]
    parameters = paths["/v1/games/{game}/deals/{deal}"]["get"]["parameters"]
    query = {each["name"]: {*each, *each["schema"]} for each in parameters if each["in"] == "query"}
    assert "draw" in query
    filled_in = {"example", "examples", "default"}
    assert [name for name, keys in query.items() if keys & filled_in] == []
