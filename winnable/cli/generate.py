"""`winnable generate`, which prints each deal as soon as it is found."""

from collections.abc import Callable

import click

from winnable.cli.drawing import styled
from winnable.cli.progress import progress_bar
from winnable.cli.rows import csv_writer, format_flag, write, write_json_line
from winnable.cli.show import heading, show_deal
from winnable.cli.status import Status
from winnable.solvers.verbs.generate import DealStream, GeneratedDeal, GenerateRequest

FLAGS = [format_flag("How to print the deals: for people, or one a line.")]


def run(request: GenerateRequest, as_json: bool, jobs: int | None, form: str) -> Status:
    stream = DealStream(request, jobs or 1, None)
    print_deal = _json_printer() if as_json else _printer(request, form)
    with progress_bar("Generating", lambda: request.count, is_streaming=True) as advance:
        for deal in stream:
            print_deal(deal)
            advance()
    result = stream.result([])
    if as_json:
        write("]," + result.model_dump_json(exclude={"deals"})[1:] + "\n")
    elif form == "text":
        click.echo(styled(f"\nThe same deals again: --seed {result.seed}", dim=True))
    elif "seed" not in request.model_fields_set:
        click.echo(f"winnable: the seed was {result.seed}", err=True)
    if result.text:
        click.echo(f"winnable: {result.text}", err=True)
    return Status.UNKNOWN if result.is_unknown else Status.ANSWERED


def _json_printer() -> Callable[[GeneratedDeal], None]:
    """One JSON object in pieces, so that its deals need not all be in memory."""
    write('{"deals":[')
    separator = ""

    def print_deal(deal: GeneratedDeal) -> None:
        nonlocal separator
        write(separator + deal.model_dump_json())
        separator = ","

    return print_deal


def _printer(request: GenerateRequest, form: str) -> Callable[[GeneratedDeal], None]:
    if form == "jsonl":
        return write_json_line
    if form == "text":
        click.echo(heading(request.find_game()))
        return lambda deal: click.echo(f"\n{show_deal(deal)}")
    write_row = csv_writer(["deal", "difficulty", "score", "board", "moves"])

    def print_row(deal: GeneratedDeal) -> None:
        board, moves = str(deal.position).replace("\n", " | "), map(str, deal.moves or [])
        write_row([deal.deal, deal.difficulty, deal.score, board, ", ".join(moves)])

    return print_row
