"""decode_request never raises, agrees with Python's own JSON parser, and can be answered."""

import json
import re

from msgspec import inspect

from twisted_server.wire import messages, requests
from twisted_server.wire.codec import Unreadable, decode_message, decode_request, encode

LONGEST = 16 * 1024
VALUE = re.compile(rb'"(?:[^"\\\n]|\\.)*"|-?\d+|true|false|null|\[[^\[\]\n]*\]|\{\}')
AWKWARD = [
    *b"null true false 0 1 2 3 -1 80 81 256 1.0 1e999 -0 NaN [] {} [[]] [-1] [0,0]".split(),
    *(b"%d" % number for number in (2**31, 2**53 - 1, 2**53, 2**63, 2**64, -(2**63) - 1)),
    *rb'"" "\ud800" "\udc00\ud800" "\u0000" "\u202e" "\ud83d\ude00" {"\ud800":1}'.split(),
    b'"\xff"',
    b'"\xed\xa0\x80"',
    b'"%s"' % ("é" * 300).encode(),
    b"9" * 30,
    b"9" * 4400,
    *(b"[" * depth + b"]" * depth for depth in (100, 900, 960, 1100)),
    *(b'"%s"' % kind.__struct_config__.tag.encode() for kind in requests.ALL),
    *{b'"%s"' % name.encode(): 0 for kind in requests.ALL for name in kind.__struct_fields__},
]


def seeds():
    for kind in requests.ALL:
        yield json.dumps(_example(inspect.type_info(kind))).encode()
    yield rb'{"type":"change_cell","seq":2,"cell":"\ud800"}'
    yield rb'{"type":"\ud800","seq":3}'
    yield b"[1"


def check(data):
    request = decode_request(data)
    assert isinstance(request, requests.Request)
    assert request.seq is None or (type(request.seq) is int and 0 < request.seq < 2**53)
    fields = _plain_object(data)
    if fields and type(seq := fields.get("seq")) is int and 0 < seq < 2**53:
        assert request.seq == seq, "the answer would not carry the request's seq"
    if isinstance(request, Unreadable):
        _check_answer(request.refusal.code, request.refusal.message, request.seq)
    elif isinstance(request, requests.MalformedMove):
        _check_answer("bad_message", request.problem, request.seq)
    else:
        assert not fields or fields["type"] == request.__struct_config__.tag
        if (
            data.count(b"[") + data.count(b"{") < 200
        ):  # deeper ones depend on the stack that is left
            assert decode_request(encode(request)) == request


def _check_answer(code, message, seq):
    error = messages.Error(code, message, seq)
    assert message
    assert decode_message(encode(error)) == error


def _plain_object(data):
    """The message, if it is an object that all parsers read alike."""

    def without_repeats(pairs):
        if len(dict(pairs)) < len(pairs):
            raise ValueError
        return dict(pairs)

    try:
        value = json.loads(data.decode(), object_pairs_hook=without_repeats)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) and data.count(b"[") < 200 else None


def _example(kind):
    match kind:
        case inspect.StructType():
            tag = {"type": kind.tag} if kind.tag else {}
            return tag | {field.name: _example(field.type) for field in kind.fields}
        case inspect.UnionType():
            return _example(kind.types[0])
        case inspect.ListType():
            return [_example(kind.item_type)]
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.DictType():
            return {"seats": 4}
        case inspect.BoolType():
            return False
        case inspect.IntType():
            return 1
    return "main"
