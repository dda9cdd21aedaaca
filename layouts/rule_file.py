"""The rule language: what a building game's TOML file can say."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from winnable.layouts.options import Option, OptionValue, Preset

MOST_COLUMNS = 20
MOST_CELLS = 10


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class PackRules(Section):
    copies: Annotated[int, Field(ge=1, le=2)] = 1
    #: A pack of fewer ranks runs from the ace up, and its highest rank plays the king's part.
    ranks: Annotated[int, Field(ge=2, le=13)] = 13


class TableauRules(Section):
    columns: Annotated[int, Field(ge=1, le=MOST_COLUMNS)]
    #: How many cards each column is dealt: one number for all, or a number for each.
    cards: int | tuple[int, ...]
    #: Whether all but the top card of each column are dealt face down.
    hidden: bool = False
    build: Literal["alternate-colours", "same-suit"] = "alternate-colours"
    direction: Literal["down", "up-or-down"] = "down"
    #: Whether a built run moves as one.
    groups: bool = False
    spaces: Literal["any", "kings"] = "any"
    #: Whether cards move from one column to another.
    between_columns: bool = True

    @property
    def heights(self) -> tuple[int, ...]:
        return (self.cards,) * self.columns if isinstance(self.cards, int) else self.cards


class DealRules(Section):
    """Cards go to the columns in rows, then to the reserve, and the rest to the stock."""

    start: Literal["left", "right"] = "left"
    #: Whether the top cards of all columns are dealt last, as one row.
    tops_last: bool = False


class StockRules(Section):
    draw: Annotated[int, Field(ge=1, le=7)] = 1
    #: Left out, there is no limit.
    passes: Annotated[int, Field(ge=1, le=1000)] | None = None


class ReserveRules(Section):
    cards: Annotated[int, Field(ge=1)]


class CellRules(Section):
    count: Annotated[int, Field(ge=0, le=MOST_CELLS)]


class FoundationRules(Section):
    #: Whether a foundation's top card may come back to a column.
    returns: bool = False


class RuleOption(Option):
    #: The key that the option changes, such as `stock.draw`.
    sets: str


class RuleFile(Section):
    format: Literal[1]
    name: str
    text: str = ""
    source: str = ""
    pack: PackRules = PackRules()
    tableau: TableauRules
    deal: DealRules = DealRules()
    stock: StockRules | None = None
    reserve: ReserveRules | None = None
    cells: CellRules | None = None
    foundations: FoundationRules = FoundationRules()
    options: dict[str, RuleOption] = {}
    presets: dict[str, Preset] = {}

    @property
    def stock_size(self) -> int:
        reserve = self.reserve.cards if self.reserve else 0
        return 4 * self.pack.ranks * self.pack.copies - sum(self.tableau.heights) - reserve

    @model_validator(mode="after")
    def _every_card_has_a_place(self) -> Self:
        if len(self.tableau.heights) != self.tableau.columns:
            raise ValueError("tableau.cards needs one number for each column")
        if self.stock_size < 0 or (self.stock_size > 0 and not self.stock):
            raise ValueError("the deal must use up the pack, or leave the rest to a stock")
        return self

    def option_values(self) -> dict[str, OptionValue]:
        values = {}
        for name, option in self.options.items():
            section, key = option.sets.split(".")
            values[name] = getattr(getattr(self, section), key)
        return values

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with the values at some keys, such as `stock.draw`, replaced."""
        data = self.model_dump()
        for path, value in changes.items():
            section, key = path.split(".")
            data[section][key] = value
        return self.model_validate(data)
