import re
import tomllib
from pathlib import Path

import yaml
from packaging.requirements import Requirement
from packaging.version import Version

from winnable.api.request_log import REQUEST_ID
from winnable.api.settings import ServeSettings
from winnable.cli import command

ROOT = Path(__file__).parents[2]


def test_the_compose_file_runs_commands_that_exist():
    services = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]
    roles = {}
    for name in ("api", "quick", "bulk"):
        subcommand, *flags = services[name]["command"]
        roles[name] = command.commands[subcommand].make_context(subcommand, flags).params
    assert roles["api"]["workers"] == 0
    assert (roles["quick"]["queues"], roles["bulk"]["queues"]) == (("quick",), ("bulk",))


def test_every_setting_is_documented():
    manual = (ROOT / "docs" / "deployment.md").read_text()
    flags = [f"`--{key.replace('_', '-')}`" for key in ServeSettings.model_fields]
    assert [flag for flag in flags if flag not in manual] == []


def test_bulk_workers_give_way_across_containers():
    services = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]
    assert services["bulk"]["cpu_shares"] < services["quick"].get("cpu_shares", 1024) / 4


def test_each_constraint_is_one_exact_version_and_pip_is_not_held_back():
    pins = [Requirement(line) for line in (ROOT / "constraints.txt").read_text().splitlines()]
    for pin in pins:
        (specifier,) = pin.specifier
        assert (specifier.operator, bool(Version(specifier.version))) == ("==", True)
    assert "pip" not in [pin.name for pin in pins]


def test_a_wheel_does_not_take_an_untested_major_version_of_a_framework():
    """A wheel is installed without constraints.txt, so only its own bounds protect it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    allowed = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    pins = dict(line.split("==") for line in (ROOT / "constraints.txt").read_text().splitlines())
    for name in ("click", "dramatiq", "flask", "granian", "loky", "ortools", "pydantic", "redis"):
        tested = Version(pins[name])
        assert tested in allowed[name]
        assert Version(f"{tested.major + 1}.0") not in allowed[name], name


def test_the_kernel_does_without_what_libcxx_16_lacks():
    """The Xcode of older Macs has that library."""
    lacking = re.compile(r"atomic_ref<|lexicographical_compare_three_way|std::jthread")
    sources = (ROOT / "solvers" / "kernel").rglob("*.[ch]pp")
    assert [path.name for path in sources if lacking.search(path.read_text())] == []


def test_the_manual_states_what_the_service_cannot_promise():
    manual = (ROOT / "docs" / "deployment.md").read_text()
    assert "WSL" in (ROOT / "README.md").read_text()
    assert "since the last checkpoint" in manual


def test_the_http_manual_agrees_with_the_code_on_statuses_and_request_ids():
    manual = (ROOT / "docs" / "http.md").read_text()
    assert re.search(r"\| 422 \|.*unknown `game` in the body", manual)
    assert f"at most {REQUEST_ID.pattern.removesuffix('}').split(',')[-1]} letters" in manual
