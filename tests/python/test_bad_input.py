"""Bad numbers, files and outputs end in a message and the right status."""

import os
import random
import re
import shlex
import subprocess

import pytest
from conftest import ROOT
from smoke import keys_of, shrunk

TICTACTOE = "game=tictactoe"
OPTIONS = {
    group: sorted(path.stem for path in (ROOT / "configs" / group).glob("*.yaml"))
    for group in ("game", "network", "agent/backup", "agent/simulation_policy", "agent/readout")
}
# Between them they have every key.
COMMANDS = [
    *(f"perft game={game}" for game in OPTIONS["game"]),
    *(f"analyze agent={agent} moves=4453" for agent in ("minimax", "policy", "uct", "puct")),
    *(f"analyze agent={agent} moves=4453" for agent in ("gumbel", "mctsnet")),
    f"train {TICTACTOE}",
    *(
        f"train {TICTACTOE} {group}={option}"
        for group, options in OPTIONS.items()
        for option in options
        if group != "game"
    ),
    f"train {TICTACTOE} agent=mctsnet_plain",
    f"train {TICTACTOE} agent=mctsnet_gated",
    f"train {TICTACTOE} trainer=selfplay agent=gumbel",
    f"train {TICTACTOE} trainer=ppo agent=policy",
    "train +experiment=world_model",
    f"data {TICTACTOE} data=exhaustive",
    "train game=gridworld agent=policy",
    f"compare {TICTACTOE}",
    f"arena {TICTACTOE} agent@a=perfect agent@b=random",
    "tune agent=gumbel by=score",
    *("accuracy", "probe", "play", "gtp", "data", "bench suites=[uct,solver]"),
    *(f"tournament {TICTACTOE}", f"audit {TICTACTOE} agent=uct", "exploitability agent=random"),
]
NUMBER = r"-?\d[\d_.]*(?:e[-+]?\d+)?"
NUMBERS = ["0", "-1", "2147483648", "1e300", "nan"]


def ending(program, words, folder, **streams):
    streams.setdefault("stdout", subprocess.DEVNULL)
    result = subprocess.run(
        [program, *words], cwd=folder, input=b"", stderr=subprocess.PIPE, timeout=120, **streams
    )
    message = result.stderr.decode(errors="replace")
    assert not re.search(r"frame #|Exception raised|\.(cpp|h):\d|terminate called", message), words
    return result.returncode, message


def is_numeric(value, comment):
    return re.match(rf"\[?{NUMBER}[],]?$", value) or re.match(
        r"(List of |Even )?(integer|number|schedule)|Moves before", comment, re.I
    )


def is_out_of_range(number, comment):
    """By the "A to B" or "A or more" of the key's comment."""
    low = re.search(rf"({NUMBER}) (?:to|or more)", comment)
    high = re.search(rf"{NUMBER} to ({NUMBER})", comment)
    return bool(
        (low and float(number) < float(low[1]))
        or (high and float(number) > float(high[1].rstrip(".")))
    )


def numeric_cases(program, commands, folder):
    seen = set()
    for command in commands:
        words = shrunk(program, shlex.split(command), folder)
        for key, (value, comment) in keys_of(program, words, folder).items():
            kind = (words[0] if "." not in key else "", key.split(".")[-1], comment)
            if kind in seen or not is_numeric(value, comment):
                continue
            seen.add(kind)
            # The simulations of `auto` would take the place of those of the agent that it chooses.
            is_chosen = key.startswith("agent.learned.")
            given = [w for w in words if not (is_chosen and w.startswith("agent.simulations="))]
            for number in NUMBERS:
                is_bad = number in ("nan", "1e300") or is_out_of_range(number, comment)
                yield given, key, f"[{number}]" if value.startswith("[") else number, is_bad


def fault_of_number(program, words, key, number, must_be_refused, folder):
    try:
        status, message = ending(program, [*words, f"{key}={number}"], folder)
    except (AssertionError, subprocess.TimeoutExpired) as error:
        status, message = None, str(error)
    is_refused = status == 2 and message.count("error:") == 1
    has_run = status == (1 if f"{key}={number}" == "claimed_score=0" else 0)  # A false claim.
    if (is_refused and key in message) or (not must_be_refused and (is_refused or has_run)):
        return None
    return f"{' '.join(words[:3])} {key}={number}: status {status}: {message[-300:]}"


def check_numbers(program, cases, folder):
    faults = [fault_of_number(program, *case, folder) for case in cases]
    assert len(faults) >= 30
    assert not any(faults), "\n".join(filter(None, faults))


def test_a_sample_of_bad_numbers(program, tmp_path):
    cases = list(numeric_cases(program, [f"train {TICTACTOE}", "analyze agent=puct"], tmp_path))
    check_numbers(program, random.Random(0).sample(cases, 30), tmp_path)


@pytest.mark.parametrize("key", ["agent.embedding.size", "agent.backup.hidden"])
def test_nan_in_a_part_that_the_model_brings_is_refused(key, program, tmp_path):
    assert (
        fault_of_number(program, ["analyze", "agent=mctsnet"], key, "nan", True, tmp_path) is None
    )


@pytest.mark.long
def test_every_numeric_key_at_zero_negative_huge_and_nan(program, tmp_path):
    check_numbers(program, list(numeric_cases(program, COMMANDS, tmp_path)), tmp_path)


@pytest.mark.parametrize("number", ["-1", "2147483648", "1e300", "nan"])
def test_bad_numbers_reach_neither_slurm_nor_an_engine(number, program, tmp_path):
    launcher = (ROOT / "configs/hydra/launcher/slurm.yaml").read_text()
    sweep = ["perft", "-m", "seed=0,1", "hydra/launcher=slurm"]
    cases = [(sweep, f"hydra.launcher.{key}") for key in re.findall(r"(\w+):.*# Integer", launcher)]
    cases.append((["arena", "game=go", "agent@a=gtp", "a.command=true"], "a.timeout"))
    assert len(cases) > 5
    assert not [
        fault
        for words, key in cases
        if (fault := fault_of_number(program, words, key, number, True, tmp_path))
    ]


READERS = [
    "analyze game=tictactoe agent.checkpoint={}",
    "analyze game=tictactoe agent=uct agent.model={}",
    "train game=tictactoe init={}",
    "train resume={}",
    "export game=tictactoe checkpoint={}",
    "solve game=tictactoe positions={}",
    "arena game=sokoban agent@a=random positions={}",
    "data game=go positions={}",
    "tournament run={}",
    "report {}",
    "--ticket {}",
]


@pytest.mark.parametrize("reader", READERS)
def test_an_empty_binary_or_foreign_file_is_named(reader, program, tmp_path):
    (tmp_path / "my-empty").write_bytes(b"")
    (tmp_path / "my-binary").write_bytes(random.Random(0).randbytes(4096))
    (tmp_path / "my-moves").write_text("k11 a10 swap\n")
    (tmp_path / "my-model").symlink_to(ROOT / "paper/models/connect4-7x6-mctsnet.safetensors")
    (tmp_path / "my-folder").mkdir()
    for name in ("my-empty", "my-binary", "my-moves", "my-model", "my-folder", "my-absent"):
        status, message = ending(program, reader.format(name).split(), tmp_path)
        assert (status, message.count("error:")) == (2, 1), f"{name}: {message}"
        assert name in message


@pytest.mark.parametrize(
    "writer",
    [
        "train +experiment=smoke hydra.run.dir={}",
        "train +experiment=smoke data.cache={}",
        "train -m +experiment=smoke hydra.sweep.dir={}",
        "analyze html={}",
        "play svg={}",
        "reproduce table=ppo quick=true output={}",
    ],
)
def test_an_unwritable_place_is_named(writer, program, tmp_path):
    (tmp_path / "file").touch()  # Not even root can make a folder inside it.
    status, message = ending(program, writer.format("file/inside").split(), tmp_path)
    assert status in (1, 2)
    assert "file/inside" in message.splitlines()[-1]


@pytest.mark.parametrize("command", ["--help", "perft", "analyze --json", "play seat=none"])
def test_a_closed_pipe_is_reported(command, program, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    status, message = ending(program, command.split(), tmp_path, stdout=writing)
    os.close(writing)
    assert status == 1
    assert "standard output" in message
