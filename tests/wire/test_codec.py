import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from twisted_server.wire import messages, requests
from twisted_server.wire.codec import Unreadable, decode_message, decode_request, encode
from twisted_server.wire.errors import Refusal
from twisted_server.wire.names import clean_name, lookalike_key

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)
field_names = sorted({name for each in requests.ALL for name in each.__struct_fields__} - {"seq"})


@given(st.binary())
def test_any_bytes_decode_to_something_that_can_be_answered(data):
    assert isinstance(decode_request(data), requests.Request)


@given(
    st.sampled_from([each.__struct_config__.tag for each in requests.ALL]) | json_values,
    st.dictionaries(st.sampled_from(field_names), json_values),
)
def test_the_seq_is_found_whatever_else_is_wrong(type, fields):
    request = decode_request(json.dumps({"type": type, **fields, "seq": 7}).encode())
    assert request.seq == 7
    if isinstance(request, Unreadable):
        encode(messages.Error(request.refusal.code, request.refusal.message))


def test_an_error_names_the_field():
    refusal = decode_request(b'{"type":"take_seat","seat":"front"}').refusal
    assert refusal.message == "Bad take_seat. seat: Expected int | null, got str."


def test_a_client_skips_unknown_types_and_fields_and_reads_new_codes():
    assert decode_message(b'{"type":"fireworks"}') is None
    error = decode_message(b'{"type":"error","code":"new","message":"m","more":1}')
    assert error == messages.Error("new", "m")


def test_an_ack_always_has_its_seq_and_an_error_only_if_there_is_one():
    assert json.loads(encode(messages.Ack(None, "ok"))) == {
        "type": "ack",
        "seq": None,
        "result": "ok",
    }
    assert "seq" not in json.loads(encode(messages.Error("bad_message", "m")))


@pytest.mark.parametrize(
    "name", ["Ada", "李雷", "می\u200cخواهم", "👩\u200d🚀", "x" * 24, "<b>=1+1", "e\u0301" * 24]
)
def test_a_name_may_be_in_any_script(name):
    assert lookalike_key(clean_name(f"  {name} ")) == lookalike_key(name)


@pytest.mark.parametrize(
    "name", [None, "", "  ", "x" * 25, "a\0b", "a\nb", "a\x1b[2J", "\u200b", "\u3164", "a\u202eb"]
)
def test_a_name_must_be_short_visible_and_free_of_controls(name):
    with pytest.raises(Refusal) as refusal:
        clean_name(name)
    assert refusal.value.code == "bad_name"
