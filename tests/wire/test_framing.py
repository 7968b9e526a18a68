import pytest
from hypothesis import given
from hypothesis import strategies as st

from twisted_server.wire.framing import LineSplitter, LineTooLong

STREAM = '{"a":"é"}\r\n\n  \r\n{"b":2}\n0123456789AB\r\n{"unfinished'.encode()
LINES = ['{"a":"é"}'.encode(), b'{"b":2}', b"0123456789AB"]


def split(pieces, longest=12):
    splitter = LineSplitter(longest)
    return [line for piece in pieces for line in splitter.feed(piece)]


def test_lines_are_the_same_at_every_pair_of_byte_splits():
    for first in range(len(STREAM) + 1):
        for second in range(first, len(STREAM) + 1):
            assert split([STREAM[:first], STREAM[first:second], STREAM[second:]]) == LINES


@pytest.mark.parametrize("ending", [b"", b"\n", b"\r\n"])
def test_a_line_one_byte_too_long_is_refused_at_every_split(ending):
    stream = b"x" * 13 + ending
    for at in range(len(stream) + 1):
        with pytest.raises(LineTooLong):
            split([stream[:at], stream[at:]])


def test_lines_before_a_long_one_are_still_delivered():
    lines = LineSplitter(12).feed(b"first\n" + b"x" * 13)
    assert next(lines) == b"first"
    with pytest.raises(LineTooLong):
        next(lines)


@given(st.lists(st.binary(max_size=20)))
def test_how_bytes_arrive_makes_no_difference(pieces):
    assert split(pieces, 1000) == split([b"".join(pieces)], 1000)
