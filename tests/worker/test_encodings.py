"""Files, JSON and batches read the same however they were saved."""

import os

import pytest

from tests.support.command import run_command
from winnable.layouts.errors import InputError
from winnable.layouts.text.normalise import decode
from winnable.layouts.text.parse_json import read_json
from winnable.worker.batch.line_reader import LineReader

MARK = "\ufeff"
#: Each is an encoding, and what the file starts with.
UNICODE = [
    ("utf-8", ""),
    *((name, MARK) for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")),
]
WESTERN = [
    "7",
    "AS",
    "\xe9",
    "AS\xa0KD",
    "\u201cdraw\u201d \u2013 4\u20147\u2026",
    "\xe0 Paris\r\n",
]
SUITS = ["\u2660", "A\u2660", "10\u2665\ufe0f K\u2666 2\u2663\n", "\U0001f0a1"]
#: The library would obey this declaration, if it came to look for one.
DECLARATION = '<?xml version="1.0" encoding="koi8-r"?> \xe9'


@pytest.fixture(autouse=True)
def no_guessing(monkeypatch):
    monkeypatch.setattr("bs4.dammit._chardet_dammit", lambda _: pytest.fail("it guessed"))


@pytest.mark.parametrize(("encoding", "mark"), UNICODE)
def test_unicode_is_read_exactly(encoding, mark):
    for text in [*WESTERN, *SUITS, DECLARATION]:
        assert decode((mark + text).encode(encoding), "It") == text


def test_json_is_read_with_a_mark_too_and_refused_if_it_is_not_utf_8():
    assert read_json(f'{MARK}["A\u2660"]'.encode(), "It") == ["A\u2660"]
    with pytest.raises(InputError, match="It is not valid JSON"):
        read_json('["\xe9"]'.encode("cp1252"), "It")


def test_windows_1252_is_read_exactly():
    every_character = bytes(range(1, 256)).decode("cp1252", errors="ignore")
    for text in [*WESTERN, DECLARATION, every_character, *every_character]:
        assert decode(text.encode("cp1252"), "It") == text


def test_a_comment_in_another_code_page_does_not_spoil_the_cards():
    assert decode("# f\xfcr mich\nAS KD".encode("cp850"), "It").endswith(" mich\nAS KD")


def test_a_byte_that_windows_1252_lacks_does_not_change_its_punctuation():
    text = decode(b"# \x81 \x85 \x93a\x94\n4\x967", "It")
    assert text.splitlines()[1:] == ["4\u20137"]
    assert "\u2026 \u201ca\u201d" in text


def test_any_bytes_are_decoded_without_a_guess():
    assert len(decode(bytes(range(1, 256)), "It")) == 255


@pytest.mark.parametrize(("encoding", "mark"), UNICODE)
def test_an_empty_batch_has_no_lines(encoding, mark, tmp_path):
    path = tmp_path / "batch.jsonl"
    path.write_bytes(mark.encode(encoding))
    with path.open("rb") as file:
        assert list(LineReader(file)) == []


@pytest.mark.parametrize("data", [b"PK\3\4\0\0\x81\xff", "AS KD".encode("utf-16-le")])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match="not plain text"):
        decode(data, "It")


@pytest.mark.parametrize("data", [b"", MARK.encode()])
def test_an_empty_file_gives_one_message(data):
    done = run_command("solve", "klondike", "-", stdin=data)
    assert done.stderr == b"winnable: Standard input is empty.\n"


@pytest.mark.parametrize("bytes_per_read", [1, 2, 3, 5, 1000])
@pytest.mark.parametrize(("encoding", "mark"), UNICODE)
def test_a_batch_is_read_however_the_pipe_cuts_it(encoding, mark, bytes_per_read):
    # In UTF-16, U+010A holds the byte of a line end.
    data = f'{mark} \r\n"\u2660\u010a"\r\n{MARK}"\U0001f0a1"'.encode(encoding)
    reading_end, writing_end = os.pipe()
    with os.fdopen(reading_end, "rb") as source:
        reader = LineReader(source)
        with os.fdopen(writing_end, "wb", buffering=0) as sink:
            for start in range(0, len(data), bytes_per_read):
                sink.write(data[start : start + bytes_per_read])
                reader.read_some()
        assert [read_json(line, "It") for line in reader] == ["\u2660\u010a", "\U0001f0a1"]
