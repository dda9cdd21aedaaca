"""Reads the lines of a batch as they arrive, in bounded memory."""

import codecs
import json
import os
from typing import BinaryIO

from winnable.solvers.process_pool import Stream

LONGEST_LINE = 2**22
BLOCK_BYTES = 2**16
LONGEST_BYTE_ORDER_MARK = 4


class LineReader(Stream[bytes]):
    """Yields each line in UTF-8, and skips blank ones.

    If a line is over `LONGEST_LINE`, only enough of it is kept to show that it is too long.
    """

    def __init__(self, file: BinaryIO) -> None:
        super().__init__()
        self._file = file
        self._first_bytes = b""
        self._decoder: codecs.IncrementalDecoder | None = None
        self._partial_line = b""

    def fileno(self) -> int:
        return self._file.fileno()

    def read_some(self) -> None:
        block = os.read(self.fileno(), BLOCK_BYTES)
        self.at_end = not block
        block = self._as_utf8(block)
        if self.at_end:
            block += b"\n"  # The last line may lack its line end.
        if len(self._partial_line) > LONGEST_LINE and b"\n" not in block:
            return
        *lines, self._partial_line = (self._partial_line + block).split(b"\n")
        self.items.extend(line for line in lines if line.strip())

    def _as_utf8(self, block: bytes) -> bytes:
        """Line ends can be found only after decoding, since PowerShell's `>` writes UTF-16."""
        if self._decoder is None:
            self._first_bytes += block
            # A pipe may at first deliver too little to tell the encoding by.
            is_short = len(self._first_bytes) < LONGEST_BYTE_ORDER_MARK
            if is_short and b"\n" not in block and not self.at_end:
                return b""
            block = self._first_bytes
            self._decoder = codecs.getincrementaldecoder(json.detect_encoding(block))("replace")
        return self._decoder.decode(block, self.at_end).encode()
