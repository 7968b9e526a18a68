from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode

from tests.net.paths import check_both_paths_agree, run
from twisted_server.net import frames


def framed(opcode, data, fin=True, mask=True):
    return Frame(opcode, data, fin or opcode >= Opcode.CLOSE).serialize(mask=mask)


texts = st.builds(framed, st.just(Opcode.TEXT), st.binary(max_size=130))
any_frames = st.builds(framed, st.sampled_from(Opcode), st.binary(max_size=125), st.booleans())
long_texts = st.builds(framed, st.just(Opcode.TEXT), st.binary(min_size=120, max_size=320))
unmasked = st.builds(framed, st.just(Opcode.TEXT), st.binary(max_size=9), mask=st.just(False))


@st.composite
def disguised(draw):
    """A frame whose payload, arriving alone, looks like a whole frame."""
    inner = draw(texts)[:125]
    return [bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0]), inner]


@st.composite
def split(draw):
    data = draw(texts | any_frames | long_texts | unmasked | st.binary(min_size=1, max_size=8))
    cuts = sorted({0, len(data), *draw(st.lists(st.integers(0, len(data)), max_size=2))})
    return [data[start:end] for start, end in pairwise(cuts)]


@given(st.lists(texts.map(lambda frame: [frame]) | split() | disguised(), max_size=8))
def test_the_short_cuts_do_what_autobahn_does(pieces):
    check_both_paths_agree([chunk for piece in pieces for chunk in piece])


def test_the_short_cut_is_taken_for_short_whole_texts_only(monkeypatch):
    read, taken = frames.read_short_text, []
    monkeypatch.setattr(frames, "read_short_text", lambda d: taken.append(read(d)) or taken[-1])
    chunks = [framed(Opcode.TEXT, text) for text in (b"first", b"short", b"long" * 40)]
    heard, _, _ = run(chunks, short_cuts=True)
    assert heard == [b"first", b"short", b"long" * 40]
    assert taken == [b"short", None]


@pytest.mark.parametrize("length", [0, 125, 126, 65_535, 65_536])
def test_each_length_of_header_is_written_as_another_library_does(length):
    payload = b"x" * length
    assert frames.write_texts([payload] * 2) == framed(Opcode.TEXT, payload, mask=False) * 2
