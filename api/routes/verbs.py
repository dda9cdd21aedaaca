"""`POST /v1/{verb}` for each verb, and `POST /v1/batch`."""

from functools import partial
from typing import Any

from flask import Blueprint, Response
from pydantic import Field

from winnable.api.body import read_body
from winnable.api.limits import batch_within_limits, check_limits
from winnable.api.respond import answer, as_response, through_job
from winnable.layouts.errors import unknown_name
from winnable.solvers.verbs import VERBS
from winnable.solvers.verbs.base.model import Model
from winnable.solvers.verbs.base.parse import read_model
from winnable.solvers.verbs.base.verb import Verb
from winnable.worker.jobs.client import new_id
from winnable.worker.jobs.execute import BATCH

routes = Blueprint("verbs", __name__, url_prefix="/v1")


class BatchRequest(Model):
    verb: str = Field(
        "solve", description="The verb of all the requests.", json_schema_extra={"enum": [*VERBS]}
    )
    requests: list[Any] = Field(strict=True, description="Requests of that verb.")


def post_verb(verb: Verb[Any, Any]) -> Response:
    return as_response(answer(verb, read_body()))


for each in VERBS.values():
    routes.add_url_rule(f"/{each.name}", each.name, partial(post_verb, each), methods=["POST"])


@routes.post("/batch")
def post_batch() -> Response:
    data = read_body()
    check_limits(BATCH, data)
    batch = read_model(BatchRequest, data)
    if batch.verb not in VERBS:
        raise unknown_name("verb", batch.verb, VERBS)
    payload = batch_within_limits(VERBS[batch.verb], batch.requests)
    # The deduplication key is random, so a batch never shares an execution.
    return as_response(through_job(BATCH, payload, dedup_key=new_id(), echo={}))
