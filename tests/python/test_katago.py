"""The real KataGo as the teacher."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

NETWORKS = sorted(Path(os.environ.get("MCTSNET_OUTSIDE_DATA", "absent")).glob("katago/*.bin.gz"))
pytestmark = pytest.mark.skipif(not NETWORKS, reason="MCTSNET_OUTSIDE_DATA has no KataGo network")


def labels_of(mctsnet, folder, sgf, *more):
    folder.mkdir(exist_ok=True)
    (folder / "game.sgf").write_text(sgf)
    made = mctsnet(
        *("data", "game=go", "data=katago", f"data.model='{NETWORKS[0]}'", "--json", *more),
        *(f"positions={folder}/game.sgf", f"data.cache={folder}/cache"),
    )
    return load_file(json.loads(made)["file"])


@pytest.mark.parametrize("visits", [1, 12])
def test_its_points_and_its_winner_are_ours(mctsnet, tmp_path, visits):
    # White's seven stones at the upper right have one liberty, F7, and Black is to move.
    sgf = (
        "(;SZ[9]AW[fa][ga][ha][ia][fb][gb][hb][ib][cg][gg]AB[ea][eb][gc][hc][ic][ec][cc][ee]"
        "PL[B];B[fc];W[dg])"
    )
    labels = labels_of(mctsnet, tmp_path, sgf, f"data.visits={visits}")
    assert np.allclose(labels["policy"].sum(1), 1)
    assert labels["policy"][0, 5] == 0  # F9 is taken,
    assert labels["policy"][0, 9 * 5] > 0  # and its mirror image is not.
    assert labels["values"][1, 0] > 0.8  # Black has captured, though White is to move.


def test_it_knows_when_a_pass_ends_the_game(mctsnet, tmp_path):
    # Black is lost, unless the game ends while its stone at H5 still spoils White's area.
    wall = "AB[ca:ci][he]AW[da:di][ea:ei]"
    labels = labels_of(mctsnet, tmp_path, f"(;SZ[9]{wall};W[];B[aa])", "data.visits=30")
    assert labels["policy"][1].argmax() == 81
    assert labels["values"][1, 0] > 0.9


def test_the_labels_do_not_depend_on_the_threads(mctsnet, tmp_path):
    moves = "".join(f";{'BW'[n % 2]}[{'abcdefghi'[n * 4 % 9]}{'bcdfg'[n // 9]}]" for n in range(36))
    one, two = (
        labels_of(mctsnet, tmp_path / str(threads), f"(;SZ[9]{moves})", f"threads={threads}")
        for threads in (1, 2)
    )
    assert np.array_equal(one["policy"], two["policy"])
