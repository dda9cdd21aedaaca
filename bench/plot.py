"""Plots deals decided against time, from the files that `bench.speed --save` wrote."""

import argparse
import json
from pathlib import Path

from matplotlib.figure import Figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path)
    parser.add_argument("files", nargs="+", type=Path)
    args = parser.parse_args()
    figure = Figure(figsize=(4 * len(args.files), 3.4), layout="constrained")
    panels = figure.subplots(1, len(args.files), sharey=True, squeeze=False)[0]
    for panel, path in zip(panels, args.files, strict=True):
        for solver, record in json.loads(path.read_text()).items():
            # The first deal carries the start-up.
            deals = list(zip(record["seconds"], record["verdicts"], strict=True))[1:]
            times = sorted(seconds for seconds, verdict in deals if verdict != "unknown")
            shares = [100 * (n + 1) / len(deals) for n in range(len(times))]
            panel.step(times, shares, where="post", label=solver)
        panel.set(title=path.stem, xscale="log", xlabel="seconds for one deal")
        panel.grid(alpha=0.3)
        panel.legend(loc="lower right")
    panels[0].set_ylabel("deals decided, %")
    figure.savefig(args.image, dpi=90)


if __name__ == "__main__":
    main()
