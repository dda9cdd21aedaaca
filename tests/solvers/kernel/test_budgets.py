import signal
import threading

import pytest

import winnable
from tests.support.hard_deals import HARD_FACE_UP, HARD_KLONDIKE, HUNGRY, SLOW_KLONDIKES
from winnable.solvers.verbs.solve import SOLVE

HARD = [HARD_KLONDIKE, HARD_FACE_UP]


@pytest.mark.parametrize("request_", HARD, ids=str)
@pytest.mark.parametrize(
    ("limit", "reason"), [({"timeout": 0.02}, "time"), ({"max_nodes": 1000}, "nodes")]
)
def test_a_spent_budget_gives_unknown_and_its_reason(request_, limit, reason):
    result = winnable.solve(**request_, **limit)
    assert (result.verdict, result.reason, result.moves) == ("unknown", reason, None)


def test_a_node_budget_is_kept_exactly():
    assert winnable.solve(**HARD_KLONDIKE, max_nodes=12_345).stats.nodes == 12_345


@pytest.mark.parametrize("reductions", ["all", "none"])
def test_a_search_goes_on_at_the_memory_cap(reductions):
    request = {"game": "canfield", "deal": 5000044} if reductions == "none" else HUNGRY
    keys = {"max_memory": 1, "max_nodes": 400_000, "timeout": 600, "reductions": reductions}
    assert winnable.solve(**request, **keys).reason == "nodes"


def test_a_rating_cannot_forget_and_says_that_the_memory_is_full():
    assert winnable.rate("spider", deal=3, max_memory=1).reason == "memory"


@pytest.mark.parametrize(
    ("deal", "rules", "verdict"),
    [(73000196, {}, "solvable"), (73001340, {}, "unsolvable")],
)
def test_klondike_goes_on_soundly_at_the_memory_cap(deal, rules, verdict):
    keys = {"deal": deal, "rules": rules, "max_nodes": 2_000_000, "timeout": 600}
    roomy, capped = (winnable.solve("klondike", max_memory=size, **keys) for size in (64, 1))
    assert (roomy.verdict, capped.verdict) == (verdict, verdict)
    # Only the table's size differs, so the extra nodes are positions that it had to forget.
    assert capped.stats.nodes > 1.25 * roomy.stats.nodes


@pytest.mark.parametrize("request_", HARD, ids=str)
def test_cancel_from_another_thread(request_):
    cancel = threading.Event()
    threading.Timer(0.05, cancel.set).start()
    assert winnable.solve(**request_, cancel=cancel, timeout=60).reason == "cancelled"


def test_a_watcher_sees_progress():
    seen = []
    result = SOLVE.answer(HARD_KLONDIKE, lambda progress: seen.append(progress) or len(seen) == 3)
    assert 0 < seen[1]["nodes"] < seen[2]["nodes"] <= result.stats.nodes


def test_ctrl_c_interrupts_the_search():
    threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        winnable.solve(**HARD_KLONDIKE, timeout=60)


def test_threads_leave_a_node_budget_repeatable():
    runs = [winnable.solve(**HARD_KLONDIKE, max_nodes=300_000, threads=n) for n in (1, 4)]
    assert [run.stats.nodes for run in runs] == [300_000, 300_000]


@pytest.mark.parametrize(("deal", "verdict"), SLOW_KLONDIKES)
def test_the_deals_of_the_thread_tests_are_slow_enough_to_start_threads(deal, verdict):
    alone = winnable.solve("klondike", deal=deal, timeout=600)
    assert alone.verdict == verdict
    assert alone.stats.nodes > 200_000


def test_threads_stop_on_time():
    assert winnable.solve(**HARD_KLONDIKE, threads=3, timeout=0.5).reason == "time"
