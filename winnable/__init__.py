"""A solitaire solver that is never wrong.

>>> import winnable
>>> winnable.solve("klondike", deal=42, rules={"draw": 1}).verdict
'solvable'
"""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

# In a checkout this folder hides the installed package, which holds the other folders.
__path__ = pkgutil.extend_path(__path__, __name__)

if TYPE_CHECKING:
    from winnable.public import *  # noqa: F403
    from winnable.public import __all__ as __all__
else:

    def __getattr__(name: str) -> object:
        """The public names are imported on first use, since the command needs none of them."""
        # `from winnable import solvers` calls this function before it looks for a module.
        is_module = name.isidentifier() and find_spec(f"{__name__}.{name}") is not None
        if is_module:
            return import_module(f"{__name__}.{name}")
        public = import_module("winnable.public")
        globals().update({each: getattr(public, each) for each in [*public.__all__, "__all__"]})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*__getattr__("__all__"), *globals()})
