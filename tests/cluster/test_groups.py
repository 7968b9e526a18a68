from tests.support.cluster import query


def refresh_group(pair, code):
    sent = f"refresh_group({code!r}, 'host')"
    script = f"from adminsite.rooms.service_commands import refresh_group; {sent}"
    pair.one.manage("shell", "-c", script)


def test_a_group_is_closed_to_others_and_listed_for_its_members_on_every_node(pair):
    group = pair.one.import_members("Closed", "Ann", "Bob")
    ann = pair.one.login(**group.pin_of("Ann"))
    bob, gus = pair.two.login(room=None, **group.pin_of("Bob")), pair.two.login("Gus", room=None)
    code = bob.create_room(public=True)
    for room in (group.code, code):
        assert gus.ask("join_room", room=room) == "members_only"
    ann.do("join_room", room=code)
    ann.do("join_room", room=group.code)
    assert [each["code"] for each in ann.do("list_rooms")["rooms"]["rooms"]] == [code]
    assert code not in str(pair.one.login("Ida").do("list_rooms"))

    ann.befriend(bob)
    bob.do("accept", link=ann.do("invite")["invitation"]["url"])
    ann.expect("start_game")


def test_guesses_at_once_on_both_nodes_are_counted_together(pair):
    group = pair.one.import_members("Guessed", "Ann")
    guessers = [node.connect() for node in pair.nodes for _ in range(10)]
    for peer in guessers:
        peer.send("login", **group.pin_of("Ann") | {"pin": "wrong"})
    codes = [peer.expect("error")["code"] for peer in guessers]
    assert (codes.count("bad_pin"), codes.count("rate_limited")) == (5, 15)


def test_rules_and_endings_reach_every_node(pair):
    group = pair.one.import_members("Ended", "Ann", "Bob", "Cem")
    ann, bob = (
        node.login(room=None, **group.pin_of(name))
        for node, name in zip(pair.nodes, ["Ann", "Bob"], strict=True)
    )
    cem = pair.two.login(room=None, **group.pin_of("Cem"))
    pair.one.connect().do("log_out", token=cem.token)
    cem.expect("disconnect", reason="signed_out")
    cem = pair.two.login(**group.pin_of("Cem"))
    cem.do("log_out")
    cem.expect("disconnect", reason="signed_out")
    assert pair.one.connect().ask("login", token=cem.token) == "bad_token"

    query(pair.database_url, "UPDATE groups_group SET contacts = false WHERE code = %s", group.code)
    refresh_group(pair, group.code)
    for peer in (ann, bob):
        assert not peer.expect("membership_changed")["membership"]["contacts"]
    query(
        pair.database_url, "DELETE FROM players_token WHERE player_id IN (%s, %s)", ann.id, bob.id
    )
    refresh_group(pair, group.code)
    for peer in (ann, bob):
        peer.expect("disconnect", reason="signed_out")


def test_an_offline_member_loses_their_place_with_their_token_on_any_node(pair):
    group = pair.one.import_members("Offline", "Ann", "Bob")
    bob = pair.one.login(**group.pin_of("Bob"))
    ann = pair.two.login(room=group.code.replace("-", ""), **group.pin_of("Ann"))
    ann.close()
    bob.expect("player_leave", player_id=ann.id, reason="connection_lost")
    query(pair.database_url, "DELETE FROM players_token WHERE player_id = %s", ann.id)
    refresh_group(pair, group.code)
    bob.expect("player_leave", player_id=ann.id, reason="quit")


def test_a_member_and_the_projector_resume_when_their_rooms_node_is_killed(own_pair):
    pair = own_pair
    group = pair.one.import_members("Moved", "Ann", "Bob")
    pair.one.login(**group.pin_of("Bob"))
    [(key,)] = query(pair.database_url, "SELECT projector_key FROM groups_group")
    ann = pair.two.login(**group.pin_of("Ann"))
    screen = pair.two.login(group=group.code, projector_key=key)
    pair.one.manage("start_game", "--room", group.code)
    ann.expect("clock")
    query(pair.database_url, "UPDATE players_token SET signed_in_at = 0")  # the lesson is long over

    pair.one.kill()
    for peer in (ann, screen):
        assert peer.expect("connection_info")["membership"]["code"] == group.code
    ann.do("change_cell", **ann.answers()[0])
    assert pair.two.connect().ask("login", name="Gus", room=group.code) == "members_only"
