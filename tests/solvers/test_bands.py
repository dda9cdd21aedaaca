"""Ratings depend on the search and the simulated players, and bands.json must follow them."""

import json
from pathlib import Path

import pytest

import winnable
from bench.bands import measured
from winnable.solvers.difficulty.bands import MEASURED, SAMPLE_SEED

SAMPLES = Path(__file__).with_name("band_samples.txt")
DEALS = 3


def sample_of(row):
    """The row, with the score and the nodes of the first deals that its bands were measured on."""
    keys = {"game": row["game"], "rules": row["rules"]}
    deals = winnable.generate(**keys, count=DEALS, seed=SAMPLE_SEED, par=False).deals
    ratings = [winnable.rate(**keys, deal=deal.deal, timeout=600) for deal in deals]
    scores = ", ".join(f"{rating.score} in {rating.stats.nodes}" for rating in ratings)
    return f"{row['game']} {json.dumps(row['rules'])} {row['bands']}: {scores}"


@pytest.mark.thorough
def test_a_change_of_ratings_comes_with_new_bands(pinned):
    """Measuring every row takes minutes, so only a row whose sample has changed is measured.

    That comes before the pin, so --rewrite cannot make stale bands pass.
    """
    known, samples = SAMPLES.read_text("utf-8").splitlines(), []
    for row in json.loads(MEASURED.read_bytes()):
        samples.append(sample_of(row))
        if samples[-1] not in known:
            today = measured(row["game"], row["rules"])
            assert row == today | {"bands": list(today["bands"])}, "run: python -m bench.bands"
    pinned(SAMPLES, "".join(f"{sample}\n" for sample in samples))
