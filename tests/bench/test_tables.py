import pytest

from bench.solver_process import OURS
from bench.table import Run, Table, place_in, write_rows
from bench.tables import TABLES

#: The fault tests of the service cover these, and even their shortest run takes many seconds.
SLOW = ("service", "stress")
PAGE = """\
`make bench TABLE=other-speed`

| Game | Time |
|---|---|
| Golf | 9 s |

`make bench TABLE=speed PEER=COMMAND` makes this:

| Game | Time |
|---|---|
| Golf | 1 s |
| Fan | 2 s |

The end.
"""


@pytest.mark.parametrize("table", TABLES.values(), ids=list(TABLES))
def test_the_manual_gives_the_command_of_each_table(table):
    assert place_in(table.page.read_text("utf-8"), table)


@pytest.mark.thorough
@pytest.mark.parametrize("name", [name for name in TABLES if name not in SLOW])
def test_a_table_can_be_measured(name):
    table = TABLES[name]
    rows = table.rows(Run(scale=1e-6, peer=OURS))
    assert len(next(rows)) == len(table.columns)
    rows.close()


@pytest.mark.parametrize(
    ("keep_others", "lines"),
    [(True, "| Golf | 3 s |\n| Fan | 2 s |\n"), (False, "| Golf | 3 s |\n")],
)
def test_rows_are_written_after_their_own_command(tmp_path, keep_others, lines):
    page = tmp_path / "page.md"
    page.write_text(PAGE)
    write_rows(Table("speed", ["Game", "Time"], iter, page=page), [["Golf", "3 s"]], keep_others)
    assert page.read_text() == PAGE.replace("| Golf | 1 s |\n| Fan | 2 s |\n", lines)
