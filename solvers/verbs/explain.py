"""`explain`: why is the position lost?"""

from typing import Any

from winnable.layouts.structs.fields import field, when_present
from winnable.layouts.structs.struct import Struct
from winnable.layouts.text.english import counted
from winnable.solvers.answer import LossProof, ProofKind, Verdict
from winnable.solvers.budget import Reason, Watcher
from winnable.solvers.decide import decide
from winnable.solvers.engines.registry import engine_for
from winnable.solvers.verbs.base.fields import reason_field
from winnable.solvers.verbs.base.requests import KnownPositionRequest
from winnable.solvers.verbs.base.results import PositionResult, Stats
from winnable.solvers.verbs.base.verb import Verb


class Block(Struct):
    card: str
    blocker: str
    needs: str = field(description="What the card needs, and cannot get because of the blocker.")


class ExplainResult(PositionResult):
    verdict: Verdict
    reason: Reason | None = reason_field()
    proof: ProofKind | None = when_present(
        "If the position is lost: the kind of argument that shows it."
    )
    cards: list[str] | None = when_present(
        "If the position is lost: cards that cannot all leave play."
    )
    graph: list[Block] | None = when_present(
        "Which cards block those in `cards`, and which block the blockers."
    )
    text: str = field(description="The explanation, in at most three short sentences.")
    steps: list[str] | None = when_present("If the position is lost: the rest of the argument.")
    stats: Stats

    def to_dot(self) -> str:
        """The graph, for Graphviz."""
        lines = [f'  "{card}";' for card in self.cards or []]
        for block in self.graph or []:
            lines.append(f'  "{block.card}" -> "{block.blocker}" [label="{block.needs}"];')
        return "\n".join(["digraph blocking {", *lines, "}", ""])


def explain(request: KnownPositionRequest, watcher: Watcher | None) -> ExplainResult:
    budget = request.budget(watcher)
    game, *_, now = request.situation()
    engine, answer = engine_for(game), decide(game, now, budget)
    fields: dict[str, Any] = {"verdict": answer.verdict, "reason": answer.reason}
    if answer.moves is not None:
        fields["text"] = f"It is not lost: {counted(len(answer.moves), 'move')} will win it."
    elif deadlock := engine.find_deadlock(now):
        fields = _fields_of(deadlock)
    elif answer.reason:
        fields["text"] = "The search ran out before it found a win or proved a loss."
    else:
        fields = _fields_of(engine.explain_loss(now, budget))
        # With a larger budget, the explanation might have named cards, or fewer of them.
        fields["reason"] = budget.interruption() or (None if budget.nodes_left else "nodes")
    heading = request.heading_for(game, fields["verdict"])
    return ExplainResult(**heading, **fields, stats=Stats.of(budget, answer.method))


def _fields_of(proof: LossProof) -> dict[str, Any]:
    graph = [Block(card=card, blocker=blocker, needs=needs) for card, blocker, needs in proof.edges]
    return {
        "verdict": "unsolvable",
        "proof": proof.kind,
        "graph": graph,
        "cards": proof.cards,
        "text": proof.text,
        "steps": proof.steps,
    }


EXPLAIN = Verb(
    "explain",
    "Say why a position is lost.",
    KnownPositionRequest,
    ExplainResult,
    explain,
    example={"game": "klondike", "deal": "solvitaire:1"},
)
