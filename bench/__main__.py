"""Measures one of the manual's tables, and prints it as Markdown."""

import argparse
import shlex

from bench.table import Run, text_of, write_rows
from bench.tables import TABLES


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("table", choices=TABLES, metavar="TABLE", help=", ".join(TABLES))
    parser.add_argument(
        "--peer", default="", metavar="COMMAND", help="a solver that speaks the peer protocol"
    )
    parser.add_argument(
        "--scale", type=float, default=1, help="measure this share of the usual number of deals"
    )
    parser.add_argument(
        "--only", nargs="+", default=(), metavar="WORD", help="only rows with one in their title"
    )
    parser.add_argument("--write", action="store_true", help="put the rows into the manual too")
    args = parser.parse_args(arguments)
    table = TABLES[args.table]
    if table.needs_peer and not args.peer:
        parser.error(f"{table.name} compares with another solver: give its command as --peer")

    print(*table.heading(), sep="\n", flush=True)
    rows = []
    for row in table.rows(Run(args.scale, shlex.split(args.peer), args.only, args.write)):
        print(text_of(row), flush=True)
        rows.append(row)
    if args.write:
        write_rows(table, rows, keep_others=bool(args.only))


if __name__ == "__main__":
    main()
