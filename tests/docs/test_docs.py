import doctest
import re
import shlex
from pathlib import Path

import pytest

import winnable
from docs.game_pages import FOLDER, index, page, table_game_page

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), *sorted(FOLDER.glob("*.md"))]


@pytest.mark.parametrize("game", winnable.games(), ids=lambda game: game.id)
def test_game_pages_are_current(game, pinned):
    pinned(FOLDER / f"{game.id}.md", page(game))


@pytest.mark.parametrize("game", winnable.table_games(), ids=lambda game: game.id)
def test_the_pages_of_table_games_are_current_and_have_an_example(game, pinned):
    assert f'("{game.id}"' in table_game_page(game)
    pinned(FOLDER / f"{game.id}.md", table_game_page(game))


def test_the_commands_for_table_games_run(cli):
    text = (ROOT / "docs" / "table-games.md").read_text("utf-8")
    commands = re.findall(r"^winnable (.*)", text, re.MULTILINE)
    assert {cli(*shlex.split(command))[0] for command in commands} == {0}


def test_the_list_of_games_is_current(pinned):
    pinned(FOLDER / "README.md", index())


@pytest.mark.parametrize("path", [p for p in PAGES if ">>>" in p.read_text()], ids=lambda p: p.name)
def test_python_examples_run(path):
    text = path.read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {"winnable": winnable}, "", str(path), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def test_links_lead_somewhere():
    links = [(p, link) for p in PAGES for link in re.findall(r"\]\(([^):#]+)[)#]", p.read_text())]
    assert links
    assert [link for path, link in links if not (path.parent / link).exists()] == []


def test_each_file_that_the_map_names_exists():
    pages = [ROOT / "docs" / name for name in ("architecture.md", "search.md")]
    text = "".join(page.read_text("utf-8") for page in pages)
    named = set(re.findall(r"[\w/-]+(?:\.(?:py|cpp|hpp|txt)\b|/(?=`))", text))
    folders = ("api", "bench", "layouts", "solvers", "tests", "winnable", "worker")
    paths = [path for folder in folders for path in (ROOT / folder).glob("**/*")]
    paths += [ROOT / folder for folder in folders]
    assert len(named) > 50
    assert [name for name in named if not any(path.match(name) for path in paths)] == []
