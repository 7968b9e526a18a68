"""Reading takes time in proportion to a file's size, which small inputs cannot show.

An input is a file in which the part between two MARKs is repeated, to just under the longest line.
"""

import io
import time
from contextlib import suppress

from tests.fuzz.targets import puzzles
from twisted_server.puzzles.formats import UnreadableFile, read_puzzles
from twisted_server.puzzles.formats.reading.decoding import LONGEST_LINE

MARK = b"~"
LONGEST = 200
VALUE = puzzles.VALUE
AWKWARD = [*puzzles.AWKWARD, "\u0315\u0300".encode(), "\u0f73".encode(), b"\x1b["]

_NOTICEABLE_S = 0.1


def seeds():
    yield from (b"~1.~", b"~ ~1", b'a,"~b,~', b"2x2:~a1~.", b"~[~", b'{"a":~ ~1}', b"~1,~")
    yield from (b'[{"kind":"~x~"}]', b'<game data="~1|~"/>', b"<?xml ~ ~", "a~é~".encode())
    yield from (b"~N4IgzglgXgpiBcBOANCAL ~", b"~1<^~", b'a ~{"a":1}~', b"~killer x ~", b"~+1~")
    yield from (b"~3: R1C1\n~", b"~4 4\n~", b"~1 2\n~", b'~{"a":[\n~', b'~"a\n~', b"~a.b~")


def check(data):
    if data.count(MARK) < 2:
        return
    head, part, tail = data.split(MARK, 2)
    # Lines cost far more than characters, and a few hundred fill all that is held at once.
    times = min((LONGEST_LINE - 2 * LONGEST) // max(len(part), 1), 600 if b"\n" in part else 2**20)
    whole, quarter = (head + part * count + tail for count in (times, times // 4))
    if _seconds(whole) > _NOTICEABLE_S:
        long, short = (min(_seconds(each) for _ in range(2)) for each in (whole, quarter))
        is_steep = long > _NOTICEABLE_S and long > 10 * short
        assert not is_steep, f"4 times the text takes {long:.3f} s instead of {short:.3f} s"


def _seconds(content):
    start = time.process_time()
    with suppress(UnreadableFile):
        for _ in read_puzzles(io.BytesIO(content)):
            pass
    return time.process_time() - start
