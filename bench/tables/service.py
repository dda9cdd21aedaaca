"""The service under load and under stress, on SQLite and, if it is installed, on Redis."""

from collections.abc import Callable, Iterator, Sequence

from bench.service import load, stress
from bench.table import Row, Run, Table
from tests.support.servers import HAS_REDIS, LiveService, temporary_service

Figures = Callable[[LiveService, Run], Iterator[tuple[str, str]]]


def on_both_back_ends(figures: Figures, run: Run, settings: Sequence[list] = ()) -> Iterator[Row]:
    """One service runs after the other. `settings` are those of `temporary_service`."""
    rows: dict[str, Row] = {}
    for with_redis in (False, True):
        if run.wants("Redis" if with_redis else "SQLite") and (HAS_REDIS or not with_redis):
            with temporary_service(with_redis, *settings) as live:
                for title, cell in figures(live, run):
                    rows.setdefault(title, [title, "", ""])[2 if with_redis else 1] = cell
    yield from rows.values()


def under_load(run: Run) -> Iterator[Row]:
    return on_both_back_ends(load.figures, run)


def under_stress(run: Run) -> Iterator[Row]:
    return on_both_back_ends(stress.figures, run, stress.SETTINGS)


TABLES = [
    Table("service", ("Work", "SQLite", "Redis"), under_load),
    Table("stress", ("Figure", "SQLite", "Redis"), under_stress),
]
