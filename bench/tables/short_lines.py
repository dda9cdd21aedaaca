"""Shortest lines, pars and best lines on fixed deals, some beside a peer."""

from collections.abc import Iterator
from statistics import mean

import winnable
from bench.cells import duration
from bench.solver_process import OURS, Record, SolverProcess
from bench.speed import both, measure, speed_ratio, total_ratio
from bench.table import Row, Run, Table
from bench.workloads import FIRST_DEAL, Request, Rules, solvable_deals, title_of

SECONDS = 10
KLONDIKE_DEALS, FREECELL_DEALS, VEGAS_DEALS = 50, 200, 1000
KLONDIKE_RULES = ({"draw": 3}, {"draw": 1})
#: Of a peer's time, this much is our `timeout`. The rest is for the replay and the pipe.
SHARE_OF_PEERS_TIME = 0.8


def solvable(game: str, how_many: int, rules: Rules) -> Iterator[Request]:
    for deal in solvable_deals(game, how_many, rules):
        yield {"game": game, "rules": rules, "deal": deal}


def proved_within(record: Record, seconds: float) -> int:
    pairs = zip(record.shortest, record.seconds, strict=True)
    return sum(length is not None and taken <= seconds for length, taken in pairs)


def compare_proofs(ours: Record, peer: Record) -> Row:
    pairs = enumerate(zip(ours.shortest, peer.shortest, strict=True))
    both_prove = [deal for deal, lengths in pairs if None not in lengths]
    return [
        *(f"{proved_within(ours, limit)} / {proved_within(peer, limit)}" for limit in (1, SECONDS)),
        both("Total")(ours, peer),
        total_ratio(ours, peer),
        speed_ratio(ours, peer, both_prove),
        both("Memory")(ours, peer),
        str(sum(ours.shortest[deal] != peer.shortest[deal] for deal in both_prove)),
    ]


def against_ksolve(run: Run) -> Iterator[Row]:
    count = run.count(KLONDIKE_DEALS)
    keys = {"shortest": True, "counting": "free-redeals", "timeout": SECONDS}
    for rules in KLONDIKE_RULES:
        requests = [request | keys for request in solvable("klondike", count, rules)]
        ours, peer = measure(requests, [OURS, run.peer])
        yield [title_of("klondike", rules), str(count), *compare_proofs(ours, peer)]


def against_macroxue(run: Run) -> Iterator[Row]:
    """The peer takes the time that it takes, and we get less. Deals that it loses are left out."""
    ours, peer = SolverProcess(OURS), SolverProcess(run.peer)
    ours.ask({"game": "freecell", "deal": "ms:1"})  # The start-up is no part of a deal's time.
    lengths, seconds = [], []
    for number in range(FIRST_DEAL, FIRST_DEAL + run.count(FREECELL_DEALS)):
        request = {"game": "freecell", "deal": f"ms:{number}", "counting": "runs"}
        if its_length := peer.ask(request).get("length"):
            timeout = SHARE_OF_PEERS_TIME * peer.record.seconds[-1]
            our_length = ours.ask(request | {"shortest": True, "timeout": timeout})["length"]
            lengths.append((our_length, its_length))
            seconds.append((ours.record.seconds[-1], peer.record.seconds[-1]))
    ours.finish()
    peer.finish()
    yield [
        "FreeCell",
        str(len(lengths)),
        " / ".join(f"{mean(side):.2f}" for side in zip(*lengths, strict=True)),
        " / ".join(duration(mean(side)) for side in zip(*seconds, strict=True)),
        str(sum(our < its for our, its in lengths)),
        str(sum(our > its for our, its in lengths)),
    ]


def pars(run: Run) -> Iterator[Row]:
    for rules in KLONDIKE_RULES:
        excesses, first_excesses, seconds = [], [], []
        for request in solvable("klondike", run.count(KLONDIKE_DEALS), rules):
            first, par, best = (
                winnable.solve(**request, **keys)
                for keys in ({}, {"par": True}, {"shortest": True})
            )
            # Where the shortest is not proved, the bound stands in, which counts against the par.
            first_excesses.append(len(first.moves) / best.lower_bound - 1)
            excesses.append(par.length / best.lower_bound - 1)
            seconds.append(par.stats.seconds)
        yield [
            title_of("klondike", rules),
            str(len(seconds)),
            f"{mean(excesses):.1%}",
            f"{max(excesses):.0%}",
            f"{mean(first_excesses):.0%}",
            duration(mean(seconds)),
        ]


def bounds(run: Run) -> Iterator[Row]:
    for game, count in (("king-albert", 40), ("freecell", 40), ("eight-sages", 20)):
        if run.wants(title := title_of(game)):
            requests = solvable(game, run.count(count), {})
            results = [winnable.solve(**request, shortest=True) for request in requests]
            gaps = [each.length - each.lower_bound for each in results if not each.shortest]
            yield [
                title,
                f"{len(results) - len(gaps)} of {len(results)}",
                f"{mean(result.length for result in results):.0f}",
                f"{mean(gaps):.1f}" if gaps else "",
            ]


def best_lines(run: Run) -> Iterator[Row]:
    count = run.count(VEGAS_DEALS)
    for preset in ("vegas", "vegas-draw-1"):
        keys = {"preset": preset, "best": True, "start": FIRST_DEAL, "count": count}
        survey = winnable.survey("klondike", **keys, timeout=1, jobs=1)
        score = survey.score
        yield [
            f"`{preset}`",
            f"{survey.best_lines.optimal:,} of {count:,}",
            duration(survey.stats.seconds / count),
            f"{score.mean:.1f} ({score.low:.1f} to {score.high:.1f})",
        ]


KSOLVE_COLUMNS = (
    *("Game", "Deals", "Proved in 1 s", f"Proved in {SECONDS} s", "Total", "Speed ratio"),
    *("On the deals that both prove", "Memory", "Lengths that differ"),
)
MACROXUE_COLUMNS = ("Game", "Deals", "Mean moves", "Mean time", "Ours is shorter", "Ours is longer")
PAR_COLUMNS = (
    *("Game", "Deals", "A par is longer by", "At most", "The first line is longer by"),
    "Mean time for a par",
)
TABLES = [
    Table("ksolve", KSOLVE_COLUMNS, against_ksolve, needs_peer=True),
    Table("macroxue", MACROXUE_COLUMNS, against_macroxue, needs_peer=True),
    Table("pars", PAR_COLUMNS, pars),
    Table("bounds", ("Game", "The bounds meet", "Mean moves", "Mean gap in the others"), bounds),
    Table("best", ("Preset", "Proved optimal", "Mean time", "Mean score"), best_lines),
]
