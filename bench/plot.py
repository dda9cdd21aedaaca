"""Plots the share of deals that each solver decides within a given time."""

from pathlib import Path

from bench.solver_process import Record


def plot_decided(image: Path, panels: dict[str, dict[str, Record]]) -> None:
    """`panels` has the solvers' records by name, under the title of each panel."""
    from matplotlib.figure import Figure  # It takes half a second, and only this needs it.

    figure = Figure(figsize=(4.5 * len(panels), 3.4), layout="constrained")
    row_of_axes = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (title, records) in zip(row_of_axes, panels.items(), strict=True):
        for solver, record in records.items():
            # The first deal is left out, since its time includes the start-up.
            deals = list(zip(record.seconds, record.verdicts, strict=True))[1:]
            times = sorted(seconds for seconds, verdict in deals if verdict != "unknown")
            shares = [100 * (n + 1) / len(deals) for n in range(len(times))]
            axes.step(times, shares, where="post", label=solver)
        axes.set(title=title.replace("`", ""), xscale="log", xlabel="seconds for one deal")
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
    row_of_axes[0].set_ylabel("deals decided, %")
    figure.savefig(image, dpi=90)
