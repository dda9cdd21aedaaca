"""Times the solver on fixed deals, and a peer on the same deals in the same run.

The manual's tables choose their own deals. As a command, this takes any workload or file.
"""

import argparse
import json
import shlex
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

import winnable
from bench.cells import duration, megabytes, percentile, ratio
from bench.solver_process import OURS, Record, SolverProcess
from bench.workloads import WORKLOADS, Request

SEARCH_KEYS = ("timeout", "shortest", "counting")
SLOWEST = 20


def measure(requests: Iterable[Request], commands: list[list[str]]) -> list[Record]:
    """The solvers take turns on each deal, so that both meet the same machine.

    They also take turns at going first, which on a virtual machine costs a few per cent.
    """
    solvers = [SolverProcess(command) for command in commands]
    order = list(solvers)
    for request in requests:
        search_keys = {key: value for key, value in request.items() if key in SEARCH_KEYS}
        deal_keys = {key: value for key, value in request.items() if key not in SEARCH_KEYS}
        dealt = winnable.deal(**deal_keys).to_json()
        # The answer has only the id of the game, which does not find a user's own rules.
        spelt_out = {"game": request["game"]} | {key: dealt[key] for key in ("rules", "position")}
        for solver in order:
            solver.ask(spelt_out | search_keys)
        order.reverse()
    return [solver.finish() for solver in solvers]


def speed_ratio(ours: Record, peer: Record, deals: Iterable[int]) -> str:
    """How many times longer the peer takes on these deals, which are given by their index."""
    pairs = [(ours.seconds[deal], peer.seconds[deal]) for deal in deals]
    if not pairs:
        return ""
    our_seconds, its_seconds = zip(*pairs, strict=True)
    return ratio(sum(its_seconds) / sum(our_seconds))


def total_ratio(ours: Record, peer: Record) -> str:
    return speed_ratio(ours, peer, range(len(ours.seconds)))


def ratio_on_decided(ours: Record, peer: Record) -> str:
    decided = [deal for deal, verdict in enumerate(peer.verdicts) if verdict != "unknown"]
    return speed_ratio(ours, peer, decided)


def differing_verdicts(ours: Record, peer: Record) -> str:
    """The deals, counted from 1, that one solver calls won and the other lost."""
    pairs = enumerate(zip(ours.verdicts, peer.verdicts, strict=True), 1)
    differing = [str(deal) for deal, pair in pairs if set(pair) == {"solvable", "unsolvable"}]
    return ", ".join(differing) or "None"


def quicker_on_our_slowest(ours: Record, peer: Record) -> str:
    slowest = sorted(range(len(ours.seconds)), key=ours.seconds.__getitem__)[-SLOWEST:]
    return str(sum(peer.seconds[deal] < ours.seconds[deal] for deal in slowest))


#: The cells that describe one solver, by their column.
ALONE: dict[str, Callable[[Record], str]] = {
    "Total": lambda record: duration(sum(record.seconds)),
    "Median": lambda record: duration(median(record.seconds)),
    "p99": lambda record: duration(percentile(record.seconds, 99)),
    "Lost": lambda record: f"{record.verdicts.count('unsolvable'):,}",
    "Undecided": lambda record: f"{record.verdicts.count('unknown'):,}",
    "Median moves": lambda record: f"{median(record.lengths):.0f}" if record.lengths else "",
    "Memory": lambda record: megabytes(record.peak_megabytes),
}


def both(column: str) -> Callable[[Record, Record], str]:
    return lambda ours, peer: f"{ALONE[column](ours)} / {ALONE[column](peer)}"


#: The cells that compare two solvers. Where a cell has two figures, the first is ours.
SIDE_BY_SIDE: dict[str, Callable[[Record, Record], str]] = {
    "Total": both("Total"),
    "Speed ratio": total_ratio,
    "On the deals that it decides": ratio_on_decided,
    "Median": both("Median"),
    "Undecided": both("Undecided"),
    "Memory": both("Memory"),
    f"It is quicker on our {SLOWEST} slowest": quicker_on_our_slowest,
    "Verdicts that differ": differing_verdicts,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "workload", help=f"a file with one JSON request a line, or one of {', '.join(WORKLOADS)}"
    )
    parser.add_argument("--count", type=int, help="only this many deals")
    parser.add_argument("--timeout", type=float, help="seconds for each deal")
    parser.add_argument("--peer", metavar="COMMAND", help="a solver that speaks the peer protocol")
    args = parser.parse_args()
    if args.workload in WORKLOADS:
        requests = WORKLOADS[args.workload].requests(args.count)
    else:
        lines = Path(args.workload).read_text("utf-8").splitlines()[: args.count]
        requests = ({"timeout": 10} | json.loads(line) for line in lines)
    if args.timeout:
        requests = (request | {"timeout": args.timeout} for request in requests)
    records = measure(requests, [OURS, shlex.split(args.peer)] if args.peer else [OURS])
    for column, cell in (SIDE_BY_SIDE if args.peer else ALONE).items():
        print(f"{column}: {cell(*records)}")


if __name__ == "__main__":
    main()
