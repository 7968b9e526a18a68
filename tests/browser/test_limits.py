"""What a player sees at the server's limits."""

import json

from playwright.sync_api import expect


def test_a_full_server_is_waited_for_and_digits_outlast_the_rate_limit(make_service, new_tab):
    limits = {"SUDOKU_CONNECTIONS": 2, "SUDOKU_MESSAGES_PER_S": 8, "SUDOKU_MESSAGE_BURST": 8}
    service = make_service(**limits).start()
    host, last = service.login("Host", room=None), service.login("Last", room=None)
    code = host.create_room()
    host.do("start")
    ada = new_tab(service).knock(code, "Ada")
    expect(ada.page.get_by_role("alert")).to_contain_text("The server is full.")
    last.close()
    ada.wait_for_screen("game")
    expect(ada.connection).to_have_text("Connected")

    moves = ada.answers()[:14]
    ada.go_offline()  # so that they all leave at once
    for move in moves:
        ada.write(*move)
    ada.go_online()
    for move in moves:
        ada.expect_confirmed(*move)
    assert ada.latest("error")["code"] == "rate_limited"
    ada.expect_taken_back()


def test_a_login_beyond_an_addresses_quota_says_so(make_service, new_tab):
    service = make_service(SUDOKU_NEW_PLAYERS_PER_HOUR=1).start()
    service.login("First")
    ada = new_tab(service).knock("main", "Ada")
    expect(ada.page.get_by_role("alert")).to_contain_text("Too many requests")
    ada.until(lambda: [each["type"] for each in ada.sent].count("login") > 1)


def test_a_refused_digit_is_not_retried_over_the_one_that_replaced_it(service, new_tab):
    host, ada = service.login("Host", room=None), new_tab(service)
    seqs = []

    def refuse_the_first_move_once_the_second_comes(socket):
        server = socket.connect_to_server()

        def pass_on(text):
            if (message := json.loads(text))["type"] == "change_cell":
                seqs.append(message["seq"])
                if len(seqs) == 1:
                    return
                if len(seqs) == 2:
                    refusal = {"type": "error", "code": "rate_limited", "seq": seqs[0]}
                    socket.send(json.dumps(refusal))
            server.send(text)

        socket.on_message(pass_on)

    ada.page.route_web_socket("**/ws", refuse_the_first_move_once_the_second_comes)
    ada.join(host.create_room(feedback="none"), "Ada")
    host.do("start")
    cell, other = (move["cell"] for move in host.answers()[:2])
    ada.wait_for_screen("game").write(cell, 1)
    ada.write(cell, 2)
    ada.expect_confirmed(cell, 2)
    ada.write(other, 3)
    ada.expect_confirmed(other, 3)
    ada.expect_confirmed(cell, 2)
