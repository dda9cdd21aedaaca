"""A digest of what source files do. Their comments and docstrings do not count.

It uses regular expressions, since `ast` would take half a second and differs between versions of
Python. The build runs this file on the kernel's source, so it imports nothing of the package.
"""

import re
import sys
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

LONG_STRING = r'"""(?:\\.|[^\\])*?"""'
#: In C++, a quote after a digit only separates digits.
STRING = r"""  "(?:\\.|[^"\\\n])*" | (?<!\d)'(?:\\.|[^'\\\n])*'  """
#: Each pattern matches a comment or a string. Strings are matched so that a comment sign inside one
#: is not taken for the start of a comment.
COMMENT_OR_STRING = {
    suffix: re.compile(
        rf"{comment} | (?P<string> {LONG_STRING} | {STRING})", re.VERBOSE | re.DOTALL
    )
    for suffix, comment in {".py": r"\#[^\n]*", ".cpp": r"//[^\n]*", ".hpp": r"//[^\n]*"}.items()
}
#: A long string on lines of its own, at the start of a file or of a block.
DOCSTRING = re.compile(rf"(\A|:\n)\s*(?>{LONG_STRING})\n", re.DOTALL)


def digest_of(paths: Iterable[Path]) -> str:
    digest = sha256()
    for path in sorted(paths):
        digest.update(repr([path.name, _code_in(path)]).encode())
    return digest.hexdigest()[:16]


def _code_in(path: Path) -> str:
    text = path.read_text("utf-8")
    if pattern := COMMENT_OR_STRING.get(path.suffix):
        text = pattern.sub(r"\g<string>", text)
    lines = [f"{line.rstrip()}\n" for line in text.splitlines() if line.strip()]
    return DOCSTRING.sub(r"\1", "".join(lines))


if __name__ == "__main__":
    print(digest_of(Path(sys.argv[1]).rglob("*.[ch]pp")), end="")
