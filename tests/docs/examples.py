"""The manual's pages and their code blocks, and a reader who tries each block in turn.

The word after a block's opening fence says what it is:

    python      A session with `>>>`, which doctest checks, or else a script.
    js          A script for Node.
    sh          Commands that must succeed. `sh servers` has one command on each line that keeps
                running. `sh typed-client` is left to tests/api/test_openapi.py.
    console     Commands after `$ `, each followed by its output. There, `...` is any text.
    text, toml  Data. With `file=NAME`, the reader is told to save it under that name.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import requests

from tests.support.servers import Program, eventually, free_port

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [
    ROOT / "README.md",
    *(page for page in sorted(DOCS.rglob("*.md")) if "node_modules" not in page.parts),
]
SCRIPT_RUNNERS = {"python": [sys.executable, "-c"], "js": ["node", "--input-type=module", "-e"]}
COMMAND_LANGUAGES = ("sh", "console", *SCRIPT_RUNNERS)
DATA_LANGUAGES = ("text", "toml", "json")
#: Programs that a user's machine may lack.
OPTIONAL_PROGRAMS = ("curl", "node", "redis-server")
#: An example that asks for hundreds of deals or days is run on a few.
MANY = re.compile(r'(--count |--days |"count": |"days": |days=)\d[\d_]{2,}')
#: The README's other commands are these tests, or come before them.
RUN_BY_CI = ("make install", "make test")


class Block(NamedTuple):
    language: str
    options: dict[str, str]
    text: str

    @property
    def is_run(self):
        """Whether a `Reader` runs it."""
        has_own_test = ">>>" in self.text or "typed-client" in self.options
        return self.language in COMMAND_LANGUAGES and not has_own_test


def blocks_of(page):
    blocks = []
    for info, text in re.findall(r"^```(.*?)\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S):
        language, *words = info.split(" ")
        blocks.append(Block(language, dict(word.partition("=")[::2] for word in words), text))
    return blocks


def missing_programs(page):
    scripts = ["node" if each.language == "js" else each.text for each in blocks_of(page)]
    words = set(" ".join(scripts).split())
    return [name for name in OPTIONAL_PROGRAMS if name in words and not shutil.which(name)]


class Reader(ExitStack):
    """Works in a folder of its own, which looks enough like the repository for the examples."""

    def __init__(self, folder, service_port=None):
        super().__init__()
        self.folder, self.port, self.redis_port = folder, service_port or free_port(), free_port()
        (folder / "docs").symlink_to(DOCS)
        (folder / ".venv").symlink_to(sys.prefix)
        self.environment = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "XDG_CACHE_HOME": str(folder / "cache"),
            "XDG_DATA_HOME": str(folder / "data"),
            "WINNABLE_PORT": str(self.port),
            "WINNABLE_WORKERS": "1",
            "WINNABLE_WEB_WORKERS": "1",
            "WINNABLE_STOCK_SIZE": "0",
        }
        self.servers = self.enter_context(ExitStack())

    def follow(self, block):
        text = block.text.replace(":8000", f":{self.port}").replace("6379", str(self.redis_port))
        if "file" in block.options:
            (self.folder / block.options["file"]).write_text(block.text, "utf-8")
        elif not block.is_run:
            return
        elif block.language == "console":
            self.compare_outputs(text)
        elif "servers" in block.options:
            self.start_servers(text)
        elif block.language == "sh":
            lines = [line for line in text.splitlines() if not line.startswith(RUN_BY_CI)]
            self.shell(MANY.sub(r"\g<1>3", "\n".join(lines)))
        else:
            self.run([*SCRIPT_RUNNERS[block.language], MANY.sub(r"\g<1>3", text)])

    def compare_outputs(self, text):
        for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
            command, _, expected = example.partition("\n")
            printed = self.shell(command)
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert doctest.OutputChecker().check_output(expected, printed, flags), printed

    def start_servers(self, text):
        """They take the place of any that an earlier block has started."""
        self.servers.close()
        # The tests run in an environment that is up to date, which make must not rebuild.
        make = f"make -C {shlex.quote(str(ROOT))} --old-file=.venv/.installed "
        for line in text.replace("make ", make).splitlines():
            program = Program(line, command=["bash", "-c"], cwd=self.folder, env=self.environment)
            self.servers.callback(program.stop)
            if line.startswith("redis-server"):
                self.shell(f"until redis-cli -p {self.redis_port} ping; do sleep 0.05; done")
        eventually(lambda: requests.get(f"http://127.0.0.1:{self.port}/readyz", timeout=10).ok)

    def shell(self, script):
        """Like a reader, the test notices an error that the service answers with."""
        script = f'curl() {{ command curl --fail-with-body "$@"; }}\n{script}'
        return self.run(["bash", "-e", "-o", "pipefail", "-c", script])

    def run(self, command):
        place = {"cwd": self.folder, "env": self.environment}
        done = subprocess.run(command, **place, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, f"{command[-1]}\n{done.stdout[-2000:]}{done.stderr[-2000:]}"
        return done.stdout
