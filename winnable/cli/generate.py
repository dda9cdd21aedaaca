"""`winnable generate`, which prints each deal as soon as it is found."""

from collections.abc import Callable

import click

from winnable.cli.drawing import styled
from winnable.cli.progress import progress_bar
from winnable.cli.rows import csv_writer, format_flag, write, write_json_line
from winnable.cli.show import heading, show_deal
from winnable.cli.status import Status
from winnable.solvers.verbs.generate import DealStream, GeneratedDeal, GenerateRequest

FLAGS = [format_flag("Print the deals as text for people, or one on each line as jsonl or csv.")]


def run(request: GenerateRequest, as_json: bool, jobs: int | None, format_: str) -> Status:
    stream = DealStream(request, jobs or 1, watcher=None)
    print_deal = _json_printer() if as_json else _printer(request, format_)
    with progress_bar("Generating", lambda: request.count, is_streaming=True) as advance:
        for deal in stream:
            print_deal(deal)
            advance()
    result = stream.result([])
    if as_json:
        other_keys = result.model_dump_json(exclude={"deals"}).removeprefix("{")
        write(f"],{other_keys}\n")
    elif format_ == "text":
        click.echo(styled(f"\nThe same deals again: --seed {result.seed}", dim=True))
    elif "seed" not in request.model_fields_set:
        click.echo(f"winnable: the seed was {result.seed}", err=True)
    if not as_json:
        for note in result.assumed or []:
            click.echo(f"Note: {note}", err=True)
    if result.text:
        click.echo(f"winnable: {result.text}", err=True)
    return Status.UNKNOWN if result.is_unknown else Status.ANSWERED


def _json_printer() -> Callable[[GeneratedDeal], None]:
    """Begins the result's JSON, which `run` ends, so that the deals need not all be in memory."""
    write('{"deals":[')
    separator = ""

    def print_deal(deal: GeneratedDeal) -> None:
        nonlocal separator
        write(separator + deal.model_dump_json())
        separator = ","

    return print_deal


def _printer(request: GenerateRequest, format_: str) -> Callable[[GeneratedDeal], None]:
    if format_ == "jsonl":
        return write_json_line
    if format_ == "text":
        game = request.find_game()
        click.echo(heading(request))
        return lambda deal: click.echo(f"\n{show_deal(deal, game)}")
    write_row = csv_writer(["deal", "difficulty", "score", "board", "moves", "par"])

    def print_row(deal: GeneratedDeal) -> None:
        board = str(deal.position).replace("\n", " | ")
        moves = deal.notation or ", ".join(map(str, deal.moves or []))
        write_row([deal.deal, deal.difficulty, deal.score, board, moves, deal.par])

    return print_row
