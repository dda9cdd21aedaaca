"""Node counts on fixed deals. A refactoring or a pure speed-up must keep them."""

import winnable
from bench.workloads import WORKLOADS

DEALS = 100
MAX_NODES = 10_000
LETTERS = {"solvable": "W", "unsolvable": "L", "unknown": "?"}


def signature() -> str:
    """Each deal's verdict is listed too, so a change of pruning shows that none has flipped."""
    lines = []
    for name, workload in WORKLOADS.items():
        requests = workload.requests(DEALS)
        results = [winnable.solve(**r | {"timeout": 600}, max_nodes=MAX_NODES) for r in requests]
        lines.append(f"{name} {sum(result.stats.nodes for result in results)}")
        lines.append("".join(LETTERS[result.verdict] for result in results))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(signature(), end="")
