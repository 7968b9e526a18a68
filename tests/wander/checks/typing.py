"""Nothing typed is lost unannounced, and nothing appears that nobody typed."""


def boards_show_what_was_typed(world):
    for game in world.model.games.values():
        for device in world.at_the_board(game):
            senders = world.senders(game)
            for mark, value in game.marks_on(device):
                possible = game.possible(mark, senders)
                assert value in possible, f"{device} has {value} for {mark}, and not {possible}"
            yield


def offline_boards_keep_what_was_typed(world):
    for device in world.devices:
        if not device.screen.is_connected and device.screen.shows_board:
            game = world.game_of(device)
            shown = dict(game.marks_on(device))
            for mark, edit in {edit.mark: edit for edit in game.edits_of(device)}.items():
                is_kept = shown.get(mark, edit.value) == edit.value or edit.may_be_lost
                assert is_kept, f"{device} has dropped {edit.value} for {mark}"
                yield


def saved_games_hold_what_was_typed(world):
    for device in world.devices:
        if not (device.screen.is_connected and device.screen.name == "home"):
            continue
        listed = dict(device.screen.saves)
        for game in world.model.games.values():
            if game.mode != "solo" or device.person not in game.players:
                continue
            left = game.cells_empty(device.person, senders=[])
            if game.save_id in listed:
                assert listed[game.save_id] in left, (
                    f"{device} lists {game} with {listed[game.save_id]} left, and not {[*left]}"
                )
                yield
            else:
                may_be_solved, may_be_blank = 0 in left, len(game.sudoku.blanks) in left
                assert may_be_solved or may_be_blank, f"{device} does not list {game}"


def results_count_what_was_typed(world):
    for game in world.model.games.values():
        match = world.host.match(game.match_id)
        standings = {each["player_id"]: each for each in match["standings"]} if match else {}
        for person in world.people:
            if standing := standings.get(person.player_id):
                left = game.cells_not_right(person, world.senders(game))
                assert standing["cells_left"] in left, (
                    f"{person} has {standing['cells_left']} left in the result of {game}, and not "
                    f"{[*left]}, and was not told of a loss"
                )
                yield
