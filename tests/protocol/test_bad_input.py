import json
import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect as open_websocket

from tests.support.peer import types

UNREADABLE = [
    b"hello",
    b"[]",
    b"null",
    b"{}",
    b'{"type":7}',
    b'{"type":"get_grid"',
    b'{"type":"get_grid"}{"type":"get_grid"}',
    b"\xff\xfe\x00",
    b"[" * 16_000,
    b'{"type":"get_grid","x":' + b"[" * 8000 + b"]" * 8000 + b"}",
    *(b'{"type":"get_grid","seq":%s}' % seq for seq in (b"0", b"-1", b"true", b'"1"', b"1.5")),
    b'{"type":"get_grid","seq":9007199254740992}',
]
BAD_MOVES = [
    b'"cell":true,"value":1',
    b'"cell":"0","value":1',
    b'"cell":-1,"value":1',
    b'"cell":16,"value":1',
    b'"cell":0,"value":5',
    b'"cell":0,"value":-1',
    b'"cell":0,"value":NaN',
    b'"cell":0,"value":1e400',
    b'"cell":0',
    b'"cell":0,"value":1,"sudoku":1',
    b'"cell":0,"value":1,"expect":5',
    b'"cell":0,"value":1,"match_id":"\\ud800"',
    b'"cell":' + b"9" * 5000 + b',"value":1',
    b'"cell":18446744073709551615,"value":1',
]


def test_each_bad_message_gets_its_error_and_disturbs_nobody(game_of):
    ada, ben = game_of("Ada", "Ben")
    before, heard = ada.do("get_grid"), len(ben.heard)
    for data in UNREADABLE:
        ada.send_raw(data)
        error = ada.receive()
        assert (error["code"], error.get("seq")) == ("bad_message", None), data[:60]
    for fields in BAD_MOVES:
        ada.send_raw(b'{"type":"change_cell",%s,"seq":900}' % fields)
        error = ada.receive()
        assert (error["code"], error["seq"]) == ("bad_message", 900), fields[:60]
    assert ada.ask("fly") == ada.ask("ack") == "unknown_type"
    assert ada.do("get_grid", colour="red") == before
    assert types(ben.exchange("get_players")) == types(ben.heard[heard:]) == ["players", "ack"]


@pytest.mark.sqlite_only
def test_a_message_may_have_16_kib_and_no_more(room_of):
    ada, ben = room_of("Ada", "Ben")
    message = b'{"type":"get_players","seq":99}'
    ben.send_raw(message.ljust(16 * 1024))
    ben.expect("ack", seq=99)
    ben.send_raw(message.ljust(16 * 1024 + 1))
    assert [each["reason"] for each in ben.expect_closed()] == ["too_large"]
    assert ada.expect("player_leave")["player_id"] == ben.id


@pytest.mark.sqlite_only
def test_the_sender_of_a_huge_message_is_still_told_why(connect):
    peer = connect()
    peer.send_raw(b"x" * 5_000_000)
    assert [each["reason"] for each in peer.expect_closed()] == ["too_large"]


@pytest.mark.sqlite_only
def test_a_tcp_message_may_be_split_at_any_byte(service):
    peer = service.login("Ada", room=None)
    line = '\r\n{"type":"join_room","room":"é","seq":1}\r\n'.encode()
    for at in range(1, len(line)):
        peer.socket.sendall(b'{"type":"keep_alive","id":0,"seq":2}\n' + line[:at])
        peer.expect("ack", seq=2)  # so the first part has been read on its own
        peer.socket.sendall(line[at:])
        assert "é" in peer.expect("error", seq=1)["message"]


@pytest.mark.sqlite_only
def test_a_websocket_message_may_be_fragmented_at_any_byte_but_not_binary(service):
    peer = service.login("Ada", "ws", room=None)
    message = '{"type":"join_room","room":"é","seq":1}'.encode()
    for at in range(1, len(message)):
        peer.send_raw([message[:at], message[at:]])
        assert "é" in peer.receive()["message"]
    peer.send_raw(message, text=False)
    assert peer.receive()["code"] == "bad_message"
    peer.send_raw([b" " * 10_000, b" " * 10_000])
    assert peer.receive()["reason"] == "too_large"


@pytest.mark.sqlite_only
def test_a_pipe_into_nc_gets_its_answers_after_its_input_ends(service):
    with socket.create_connection(("127.0.0.1", service.tcp_port), timeout=30) as pipe:
        pipe.sendall(b'{"type":"login","name":"Ada"}\n{"type":"get_players"}')
        pipe.shutdown(socket.SHUT_WR)
        answers = [json.loads(line) for line in pipe.makefile()]
    assert types(answers) == ["connection_info", "room", "player_join", "players"]


@pytest.mark.sqlite_only
def test_a_page_on_another_site_cannot_open_the_websocket(service):
    with open_websocket(service.url("ws"), origin="http://localhost:3000", proxy=None):
        pass
    with (
        pytest.raises(InvalidStatus, match="403"),
        open_websocket(service.url("ws"), origin="https://elsewhere.example", proxy=None),
    ):
        pass
