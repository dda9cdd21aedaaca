"""The solver's version. A stored loss lapses when it changes, so no fixed bug lives on in one."""

from functools import cache
from hashlib import sha256
from importlib import metadata
from pathlib import Path

from winnable import layouts, solvers
from winnable.solvers import _kernel
from winnable.solvers.advice.fair.networks import INDEX
from winnable.solvers.difficulty.bands import MEASURED
from winnable.solvers.source_digest import digest_of


@cache
def solver_version() -> str:
    """A digest of all the code and data that can give a verdict, a hint or a rating.

    The kernel's part is computed when the kernel is built. The Python's part is computed at run
    time, since an editable install needs no build after an edit. A game's rules are left out,
    because they are in the key of each stored result.
    """
    folders = [Path(str(package.__file__)).parent for package in (layouts, solvers)]
    python = [digest_of(folder.rglob("*.py")) for folder in folders]
    # The index of the value functions changes whenever their weights do.
    parts = [_kernel.VERSION, *python, digest_of([MEASURED, INDEX]), metadata.version("ortools")]
    return sha256(" ".join(parts).encode()).hexdigest()[:16]
