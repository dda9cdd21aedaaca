from pathlib import Path

import yaml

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
