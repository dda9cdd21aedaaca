"""A verb: a request, a result, and the function from one to the other."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from winnable.layouts.frozen import Frozen
from winnable.solvers.budget import Watcher
from winnable.solvers.verbs.base.common import AnyRequest
from winnable.solvers.verbs.base.parse import read_model
from winnable.solvers.verbs.base.results import Result

if TYPE_CHECKING:
    from pydantic import BaseModel

RequestT = TypeVar("RequestT", bound=AnyRequest)
ResultT = TypeVar("ResultT", bound=Result)


class Verb(Frozen, Generic[RequestT, ResultT]):
    name: str
    summary: str
    request_struct: type[RequestT]
    result_struct: type[ResultT]
    run: Callable[[RequestT, Watcher | None], ResultT]
    example: Mapping[str, Any]
    #: Whether it may take long. A verb that does not search needs no worker and no cache.
    searches: bool = True

    @property
    def request(self) -> "type[BaseModel]":
        """The request as a pydantic model."""
        return self.request_struct.pydantic_model()

    @property
    def result(self) -> "type[BaseModel]":
        """The result as a pydantic model."""
        return self.result_struct.pydantic_model()

    def read(self, data: object) -> RequestT:
        """The request that JSON-like `data` holds. Raises `InputError` if there is none."""
        request = read_model(self.request_struct, data, self.name)
        request.check_keys_together()
        return request

    def answer(self, data: object, watcher: Watcher | None = None) -> ResultT:
        return self.run(self.read(data), watcher)
