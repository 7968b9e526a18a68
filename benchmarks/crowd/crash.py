"""Killing the server under load, and finding out what it has kept."""

import time

from benchmarks.crowd.servers import gradually
from benchmarks.crowd.tools import CannotMeasure


def kill_in_mid_play(server, load, moves_per_s):
    """With moves under way, so that an ack sent ahead of its commit would be found out."""
    load.play(moves_per_s)
    time.sleep(1)
    server.kill()
    load.stop_playing()
    load.await_answers()  # the acks that were already on their way


def restart(server, load):
    """Returns the seconds from the launch until a player of the newest room has their game back."""
    player, last = list(enumerate(load.roster()))[-1]
    began = time.monotonic()
    server.start()
    server.log_in(load, player, token=last.token)
    if load.await_answers():
        raise CannotMeasure("The first player to return after a restart had no answer.")
    return time.monotonic() - began


def bring_back(server, load):
    """Logs in again by token. Returns how many find their game gone, or behind what was acked."""
    roster = load.roster()
    for player in gradually(load, [n for n, each in enumerate(roster) if not each.entered]):
        server.log_in(load, player, token=roster[player].token)
    return sum(not each.has_all_moves for each in load.roster())
