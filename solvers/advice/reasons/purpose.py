"""What a hinted move is for, as data."""

from typing import Literal

from winnable.layouts.structs.fields import field
from winnable.layouts.structs.struct import Struct

Code = Literal["win", "play_on"]


class Purpose(Struct):
    code: Code = field(description="What the move is for.")
    cards: list[str] = field(description="The cards concerned, in an order that the code fixes.")
