import re

import pytest

import winnable
from docs.game_pages import FOLDER, index, page, table_game_page
from tests.docs.examples import PAGES, ROOT
from tests.support.verdicts import Reduction


@pytest.mark.parametrize("game", winnable.games(), ids=lambda game: game.id)
def test_game_pages_are_current(game, pinned):
    pinned(FOLDER / f"{game.id}.md", page(game))


@pytest.mark.parametrize("game", winnable.table_games(), ids=lambda game: game.id)
def test_the_pages_of_table_games_are_current_and_have_an_example(game, pinned):
    assert f'("{game.id}"' in table_game_page(game)
    pinned(FOLDER / f"{game.id}.md", table_game_page(game))


def test_the_list_of_games_is_current(pinned):
    pinned(FOLDER / "README.md", index())


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_to_a_file_and_a_heading_that_exist():
    links, broken = 0, []
    for path in PAGES:
        for name, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]+))?\)", path.read_text("utf-8")):
            target = path.parent / name if name else path
            links += 1
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{path.name}: {name}#{anchor}")
    assert links > 200
    assert broken == []


def test_every_page_can_be_reached_from_the_readme():
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = [page.relative_to(ROOT) for page in PAGES[1:] if page.parent != FOLDER]
    assert [page for page in pages if f"({page})" not in readme] == []


def test_each_module_that_the_manual_runs_can_be_run():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    modules = set(re.findall(r"python -m ([\w.]+\w)", text))
    assert len(modules) > 5
    for module in modules - {"bench", "pip"}:
        assert '"__main__"' in (ROOT / f"{module.replace('.', '/')}.py").read_text("utf-8"), module


def test_every_reduction_is_in_the_manual():
    manual = (ROOT / "docs" / "search.md").read_text("utf-8")
    assert [each.name for each in Reduction if f"`{each.name}`" not in manual] == []


def test_each_file_that_the_map_names_exists():
    pages = [ROOT / "docs" / name for name in ("architecture.md", "extending.md", "search.md")]
    text = "".join(page.read_text("utf-8") for page in pages)
    named = set(re.findall(r"[\w/-]+(?:\.(?:py|cpp|hpp|txt)\b|/(?=`))", text))
    folders = ("api", "bench", "layouts", "solvers", "tests", "winnable", "worker")
    paths = [path for folder in folders for path in (ROOT / folder).glob("**/*")]
    paths += [ROOT / folder for folder in folders]
    assert len(named) > 50
    assert [name for name in named if not any(path.match(name) for path in paths)] == []
