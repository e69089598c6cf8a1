"""Games, agents and commands give what the program gives."""

import html
import logging
import pickle

import pandas as pd
import pytest
from conftest import program

import mctsnet

CONNECT4 = mctsnet.game("connect4")


def test_an_answer_is_the_programs():
    answer = mctsnet.agent("mctsnet", CONNECT4, simulations=25).analyze("4453")
    (wanted,) = program("analyze moves=4453 exact=never")["positions"]
    assert (answer.move, answer.value, answer.policy) == (
        wanted["move"],
        wanted["value"],
        wanted["policy"],
    )
    assert "| Move" in repr(answer)


def test_a_game_is_played_by_text_or_by_action_and_solved():
    game = mctsnet.game("tictactoe")
    state = game.state("03").play(1).play("4")
    assert (state.text, state.mover, state.legal_moves) == ("0314", 0, ["2", "5", "6", "7", "8"])
    assert state == game.state("1403") != game.state()
    assert len({state, game.state("1403")}) == 1
    assert state.encode()[0].flatten().tolist() == [1, 1, 0, 0, 0, 0, 0, 0, 0]
    solution = game.solve(state)
    assert (solution.value, solution.best, solution.moves["5"]) == (1, ["2"], 0)
    assert state.play("2").is_over and state.play("2").returns == [1, -1]
    assert state._repr_svg_().startswith("<svg ")


def test_keys_files_and_levels_reach_the_game(tmp_path):
    assert mctsnet.game("connect4", width=5, height=4).spec.actions == 5
    file = tmp_path / "it's ${odd}, a=b.txt"
    file.write_text("44\n45\n")
    assert [state.text for state in CONNECT4.read(file)] == ["44", "45"]
    assert len(mctsnet.analyze(CONNECT4, "policy", positions=file)) == 2
    sokoban = mctsnet.game("sokoban")
    assert sokoban.solve(sokoban.level(3)).score > 0
    with pytest.raises(mctsnet.Unsolved, match="out of reach"):
        mctsnet.game("othello").solve()


def test_a_match_is_the_programs_and_goes_into_pandas():
    puct = mctsnet.agent("puct", CONNECT4, simulations=4)
    match = mctsnet.arena(CONNECT4, puct, {"name": "uct", "simulations": 50}, games=20)
    wanted = program("arena agent@a=puct a.simulations=4 agent@b=uct b.simulations=50 games=20")
    assert (match.score, match.interval) == (wanted["score"], wanted["interval"])
    assert pd.DataFrame(match).loc[0, "cost_per_move.b.simulations"] == 50
    assert "| Games" in match._repr_markdown_()
    assert pickle.loads(pickle.dumps(match)).score == match.score


def test_training_and_comparing_give_rows_and_a_log_each(tmp_path, caplog):
    game = mctsnet.game("tictactoe")
    rate = {"start": 0.01, "end": 0.001}
    keys = {"experiment": "smoke", "trainer": {"tower": {"learning_rate": rate}}}
    with caplog.at_level(logging.INFO, "mctsnet"):
        run = mctsnet.train(game, {"backup": "gated", "simulations": 3}, folder="run", **keys)
    assert "writing to run" in caplog.text
    assert pd.DataFrame(run).step.max() == run.step == 20
    log = (tmp_path / "run/log.txt").read_text()

    trained = mctsnet.agent("mctsnet", game, checkpoint=run.checkpoint, simulations=3)
    assert 0.5 < mctsnet.accuracy(game, trained, data={"test": 50}).accuracy <= 1
    rows = pd.DataFrame(
        mctsnet.compare(game, trained, experiment="smoke", comparison={"tune": False})
    )
    assert {"mctsnet", "puct"} <= set(rows.agent)
    assert (tmp_path / "run/log.txt").read_text() == log


def test_a_replay_shows_itself_in_a_frame(tmp_path):
    replay = mctsnet.agent("mctsnet", CONNECT4, simulations=3).replay("4453", exact="never")
    assert '"name":"PUCT"' in replay.html and html.escape(replay.html) in replay._repr_html_()
    replay.save("page.html")
    with pytest.raises(FileExistsError):
        replay.save("page.html")
