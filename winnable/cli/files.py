"""Reads the files that a command line names."""

import sys
from pathlib import Path
from typing import BinaryIO

from winnable.layouts.errors import InputError, quote
from winnable.layouts.text.normalise import decode

#: This name stands for standard input wherever a file may be named.
STANDARD_INPUT = "-"
LARGEST_FILE = 2**20


def exists(name: str) -> bool:
    try:
        return bool(name) and Path(name).exists()
    except OSError:  # The text is too long to be a file's name.
        return False


def open_input(name: str) -> BinaryIO:
    if name == STANDARD_INPUT:
        if sys.stdin is None:
            raise InputError("Standard input is closed.")
        if sys.stdin.closed:  # An earlier argument has read it to its end.
            raise InputError("Standard input can be read only once, so give '-' only once.")
        return sys.stdin.buffer
    try:
        return Path(name).open("rb")
    except OSError as error:
        raise InputError(f"Cannot read the file {quote(name)}: {error.strerror}.") from None


def read_text(name: str, most_bytes: int = LARGEST_FILE) -> str:
    subject = "Standard input" if name == STANDARD_INPUT else f"The file {quote(Path(name).name)}"
    with open_input(name) as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise InputError(f"{subject} is over the limit of {most_bytes:,} bytes.")
    text = decode(data, subject)
    if not text.strip():
        raise InputError(f"{subject} is empty.")
    return text
