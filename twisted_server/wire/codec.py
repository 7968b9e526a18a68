"""Bytes to typed messages and back."""

import json
import operator
from functools import reduce
from typing import Any

import msgspec

from twisted_server.translation import gettext as _
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal, explain


class Unreadable(requests.Request):
    """Bytes that are no request, to be answered in their turn like one."""

    repeatable = True
    refusal: Refusal


class _Typed(msgspec.Struct):
    type: str


encode = msgspec.json.Encoder().encode

_decode_request = msgspec.json.Decoder(reduce(operator.or_, requests.ALL)).decode
_decode_message = msgspec.json.Decoder(reduce(operator.or_, messages.ALL)).decode
_REQUEST_TYPES = {request.__struct_config__.tag: request for request in requests.ALL}
_MESSAGE_TYPES = {message.__struct_config__.tag for message in messages.ALL}


def decode_request(data: bytes) -> requests.Request:
    """Never raises: whatever a client sends, it gets an answer."""
    try:
        request: requests.Request = _decode_request(data)
    except msgspec.ValidationError as error:
        return _diagnose(data, explain(error))
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return _diagnose(data, _("Some of its text is not valid Unicode, or a number is not JSON"))
    return request


def decode_message(data: bytes) -> messages.Message | None:
    """None for a type that is newer than this code."""
    try:
        message: messages.Message = _decode_message(data)
    except msgspec.ValidationError:
        if msgspec.json.decode(data, type=_Typed).type in _MESSAGE_TYPES:
            raise
        return None
    return message


def _diagnose(data: bytes, problem: str) -> requests.Request:
    fields = _read_leniently(data)
    if not isinstance(fields, dict):
        return Unreadable(Refusal("bad_message", _("A message is one JSON object in UTF-8.")))
    seq = _valid_seq(fields.get("seq"))
    name = fields.get("type")
    if not isinstance(name, str):
        return Unreadable(Refusal("bad_message", _('A message needs a "type", as text.')), seq=seq)
    if name not in _REQUEST_TYPES:
        unknown = _("There is no message type %(type)s.") % {"type": json.dumps(name[:40])}
        return Unreadable(Refusal("unknown_type", unknown), seq=seq)
    problem = _("Bad %(type)s. %(problem)s.") % {"type": name, "problem": problem}
    if issubclass(_REQUEST_TYPES[name], requests.Move):
        return requests.MalformedMove(problem, seq=seq)
    return Unreadable(Refusal("bad_message", problem), seq=seq)


def _read_leniently(data: bytes) -> Any:
    """Find the `type` and `seq` even beside bad text or a number of thousands of digits."""
    try:
        return json.loads(
            data.decode(errors="replace"),
            parse_int=lambda digits: int(digits) if len(digits) < 20 else None,
        )
    except (ValueError, RecursionError):
        return None


def _valid_seq(value: Any) -> int | None:
    return value if type(value) is int and 0 < value < 2**53 else None
