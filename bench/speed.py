"""Times the solver on fixed deals, and a peer on the same deals in the same run."""

import argparse
import json
import shlex
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import Any

import winnable
from bench.solver_process import OURS, Record, SolverProcess
from bench.workloads import WORKLOADS

SEARCH_KEYS = ("timeout", "shortest")
SLOWEST = 20
COLUMNS = (
    *("Deals", "Solver", "Count", "Total", "Median", "p99"),
    *("Undecided", "States/s", "Memory", "Lost", "Median moves"),
)


def measure(
    requests: Iterable[dict[str, Any]], commands: dict[str, list[str]]
) -> dict[str, Record]:
    """The solvers take turns on each deal, so that both meet the same machine.

    They also take turns at going first, which on a virtual machine costs a few per cent.
    """
    solvers = {name: SolverProcess(command) for name, command in commands.items()}
    order = list(solvers.values())
    for request in requests:
        search_keys = {key: value for key, value in request.items() if key in SEARCH_KEYS}
        deal_keys = {key: value for key, value in request.items() if key not in SEARCH_KEYS}
        dealt = winnable.deal(**deal_keys).to_json()
        # The answer has only the id of the game, which does not find a user's own rules.
        spelt_out = {"game": request["game"]} | {key: dealt[key] for key in ("rules", "position")}
        for solver in order:
            solver.ask(spelt_out | search_keys)
        order.reverse()
    return {name: solver.finish() for name, solver in solvers.items()}


def row(workload: str, solver: str, record: Record) -> str:
    times = sorted(record.seconds)
    cells = [
        workload,
        solver,
        f"{len(times):,}",
        f"{sum(times):.2f} s",
        f"{1000 * median(times):.2f} ms",
        f"{1000 * times[len(times) * 99 // 100]:,.0f} ms",
        record.verdicts.count("unknown"),
        f"{record.nodes / sum(times):,.0f}" if record.nodes else "",
        f"{record.peak_megabytes:.0f} MB",
        f"{record.verdicts.count('unsolvable'):,}",
        f"{median(record.lengths):.0f}" if record.lengths else "",
    ]
    return "| " + " | ".join(map(str, cells)) + " |"


def comparison(ours: Record, peer: Record) -> str:
    decided = [n for n, verdict in enumerate(peer.verdicts) if verdict != "unknown"]
    if not decided:
        return "The peer decides none."
    differ = [n + 1 for n in decided if ours.verdicts[n] not in ("unknown", peer.verdicts[n])]
    on_decided = sum(peer.seconds[n] for n in decided) / sum(ours.seconds[n] for n in decided)
    slowest = sorted(range(len(ours.seconds)), key=ours.seconds.__getitem__)[-SLOWEST:]
    slower = sum(ours.seconds[n] > peer.seconds[n] for n in slowest)
    return (
        f"{sum(peer.seconds) / sum(ours.seconds):.1f}x the peer's speed, {on_decided:.1f}x on the "
        f"deals that it decides; it is quicker on {slower} of our {len(slowest)} slowest; "
        f"verdicts differ on lines {differ}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workloads", nargs="*", help=f"of {', '.join(WORKLOADS)}; or JSONL files")
    parser.add_argument("--count", type=int, help="only this many deals of each")
    parser.add_argument("--timeout", type=float, help="seconds a deal: for a file's, 10")
    parser.add_argument("--peer", metavar="COMMAND", help="a solver that speaks the line protocol")
    parser.add_argument("--peer-name", default="peer")
    parser.add_argument("--save", type=Path, help="a folder for each deal's time, for bench.plot")
    args = parser.parse_args()
    commands = {"winnable": OURS} | ({args.peer_name: shlex.split(args.peer)} if args.peer else {})
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    for name in args.workloads or WORKLOADS:
        if name in WORKLOADS:
            requests = WORKLOADS[name].requests(args.count)
        else:
            lines = Path(name).read_text().splitlines()[: args.count]
            requests = (json.loads(line) | {"timeout": 10} for line in lines)
        if args.timeout:
            requests = (request | {"timeout": args.timeout} for request in requests)
        records = measure(requests, commands)
        for solver, record in records.items():
            print(row(Path(name).stem, solver, record), flush=True)
        if args.peer:
            print(comparison(*records.values()), flush=True)
        if args.save:
            args.save.mkdir(parents=True, exist_ok=True)
            saved = {solver: vars(record) for solver, record in records.items()}
            (args.save / f"{Path(name).stem}.json").write_text(json.dumps(saved))


if __name__ == "__main__":
    main()
