"""What the requests of all verbs have in common, whatever kind of game they are about."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from winnable.layouts.errors import InputError
from winnable.layouts.structs.fields import JsonValue, Within, field
from winnable.layouts.structs.struct import Struct
from winnable.layouts.text.english import join_words
from winnable.solvers.budget import NO_NODE_LIMIT, Budget, Watcher
from winnable.solvers.verbs.base.fields import max_memory_field

EFFORT_KEYS = ("timeout", "max_memory", "threads")
LONGEST_TIMEOUT = 7 * 24 * 3600


class AnyRequest(Struct):
    settings: ClassVar = {"strict": True, "allow_inf_nan": False}

    #: Each kind of request says what may name its game.
    game: Any
    rules: dict[str, Any] = field({}, description="Options that differ from the game's defaults.")
    id: JsonValue = field(None, description="Your own name for the request. The result repeats it.")
    meta: Any = field(None, description="Your own notes, which are ignored.")

    def check_keys_together(self) -> None:
        """Raises `InputError` if the values, though each is valid, do not fit each other."""

    def require_one_of(self, keys: Sequence[str]) -> None:
        given = [f"'{key}'" for key in keys if getattr(self, key) is not None]
        if len(given) != 1:
            choices = join_words(f"'{key}'" for key in keys)
            raise InputError(
                f"Give one of {choices}: the request has {join_words(given) or 'none'}."
            )

    def echo(self) -> dict[str, Any]:
        """The fields of the result that belong to this caller, not to the answer."""
        fields = {"id": self.id}
        if assumed := self.assumed():
            fields["assumed"] = list(assumed)
        if deal := getattr(self, "deal", None):
            fields["deal"] = str(deal)
        return fields

    def assumed(self) -> list[str]:
        """Notes on what the request left open, or on what its sender may wrongly expect."""
        return []

    def chosen_defaults(self) -> dict[str, Any]:
        """The keys whose defaults come from chance or the clock, with the values that they got.

        They must be sent along to a worker, which would otherwise choose other values.
        """
        return {}

    def effort(self) -> dict[str, float]:
        """The limits that may decide whether an answer is reached, but never which answer."""
        return {key: getattr(self, key) for key in EFFORT_KEYS if getattr(self, key, None)}


class BudgetedRequest(AnyRequest):
    timeout: float = field(
        10, gt=0, le=LONGEST_TIMEOUT, description="The most seconds that the search may take."
    )
    max_nodes: Annotated[int, Within(ge=1, le=NO_NODE_LIMIT)] | None = field(
        None,
        description="The most positions that the search may visit. Unlike a timeout, this limit "
        "gives the same answer on every machine.",
    )
    max_memory: int = max_memory_field()

    def budget(self, watcher: Watcher | None) -> Budget:
        return Budget(self.timeout, self.max_nodes or NO_NODE_LIMIT, self.max_memory, watcher)
