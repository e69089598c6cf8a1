"""The program at a real terminal, and against a real engine."""

import json
import os
import pty
import shutil
import signal
import subprocess

import pytest


def test_whole_games_against_gnu_go(mctsnet, tmp_path):
    gnugo = shutil.which("gnugo", path=os.environ["PATH"] + ":/usr/games")
    assert gnugo, "Debian's gnugo is not installed"
    options = "--level 1 --chinese-rules --capture-all-dead --positional-superko --never-resign"
    match = mctsnet(
        *(
            "arena",
            "game=go",
            "agent@a=gtp",
            "agent@b=uct",
            "b.simulations=30",
            "games=4",
            "--json",
        ),
        f"a.command='{gnugo} --mode gtp {options}'",
        f"hydra.run.dir={tmp_path}/run",
    )
    assert json.loads(match)["wins"] == 4
    games = [json.loads(line) for line in (tmp_path / "run/games.jsonl").read_text().splitlines()]
    assert all(
        game["moves"][-2:] == ["pass", "pass"] or len(game["moves"]) == 162 for game in games
    )
    assert (tmp_path / "run/games.sgf").read_text().count("RE[") == 4


@pytest.mark.parametrize("no_color", ["", "1"])
def test_colours_at_a_terminal_and_ctrl_c_at_the_prompt(program, tmp_path, no_color):
    ours, theirs = pty.openpty()
    game = subprocess.Popen(
        [program, "play", "moves=44", "hydra.run.dir=run"],
        cwd=tmp_path,
        env={**os.environ, "NO_COLOR": no_color, "TERM": "xterm"},
        stdin=theirs,
        stdout=theirs,
    )
    os.close(theirs)
    screen = b""
    while not screen.endswith(b"X to move> "):
        screen += os.read(ours, 4096)
    assert (b"\x1b[31m" in screen) == (no_color == "")
    game.send_signal(signal.SIGINT)
    assert game.wait(60) == 130
    assert (tmp_path / "run/game.txt").read_text().endswith("\n44\n")


def test_the_last_move_of_a_game_can_be_taken_back_at_a_terminal(program, tmp_path):
    ours, theirs = pty.openpty()
    os.write(ours, b"2\nundo\n5\nquit\n")
    command = [program, "play", "game=tictactoe", "moves=0314", "seat=all", "--json"]
    played = subprocess.check_output(command, cwd=tmp_path, stdin=theirs, timeout=60)
    assert json.loads(played)["moves"] == list("03145")
