"""Errors, interrupts and threads."""

import _thread
import ast
import signal
import subprocess
import sys
import threading
import traceback

import pytest
import torch
from conftest import ROOT, SMALL, program
from own_classes import Blend, Curious, Sticks

import mctsnet

GAME = mctsnet.game("tictactoe")


def test_an_error_has_the_programs_message():
    with pytest.raises(mctsnet.InputError) as refusal:
        mctsnet.agent("puct", GAME, simulations=-1)
    assert str(refusal.value) in program("analyze game=tictactoe agent=puct agent.simulations=-1")
    with pytest.raises(ValueError, match="did you mean 'width'"):
        mctsnet.game("connect4", widht=5)


def test_an_exception_on_a_worker_thread_comes_back_with_its_traceback():
    threads = set()

    class Faulty(Blend):
        def forward(self, parent, child, edges):
            threads.add(threading.get_ident())
            if len(threads) > 1:
                raise ZeroDivisionError("on a worker")
            return super().forward(parent, child, edges)

    with pytest.raises(ZeroDivisionError, match="on a worker") as failure:
        mctsnet.train(GAME, {"backup": Faulty}, experiment="smoke", threads=2)
    assert "in forward" in "".join(traceback.format_tb(failure.tb))
    assert mctsnet.train(GAME, "policy", experiment="smoke").step == 20


def test_other_threads_run_and_ctrl_c_stops_training_at_a_checkpoint(tmp_path):
    def interrupt():
        while not (tmp_path / "run/checkpoint.safetensors").exists():
            threading.Event().wait(0.01)
        _thread.interrupt_main()

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        mctsnet.train(GAME, "policy", experiment="smoke", trainer={"steps": 10**8}, folder="run")
    step = int((tmp_path / "run/metrics.jsonl").read_text().count('"loss"'))
    assert mctsnet.run("train", resume="run", trainer={"pause_at": step + 1}).step == step + 1


def test_pytorchs_generator_and_threads_are_left_alone():
    torch.manual_seed(5)
    before = torch.get_rng_state(), torch.get_num_threads()
    mctsnet.model(GAME, network=SMALL).search([""])
    assert torch.equal(torch.get_rng_state(), before[0]) and torch.get_num_threads() == before[1]


def changed(base, **members):
    return type(f"Bad{base.__name__}", (base,), members)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"actions": 1000}, "actions"),
        ({"max_plies": None, "__init__": lambda self: None}, "max_plies"),
        ({"start": lambda self: (1.5, 1, 0, 0)}, "whole numbers"),
        ({"legal_actions": lambda self, state: [6]}, "action 6"),
        ({"mover": lambda self, state: 2}, "a seat"),
        ({"play": lambda self, state, action: state}, "the next state"),
        ({"play": lambda self, state, action: (state, [0])}, "2 finite rewards"),
        ({"play": lambda self, state, action: (state[1:], [0, 0])}, "as many numbers"),
        ({"play": lambda self, state, action: (state, [0, 0])}, "outlasts max_plies"),
        ({"play_all": lambda self, states, actions: []}, "each state"),
        ({"encode": lambda self, state: [1, 2]}, "planes, height, width"),
    ],
)
def test_faulty_rules_are_refused(members, message):
    with pytest.raises(mctsnet.InputError, match=message):
        mctsnet.game(changed(Sticks, **members))


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda nodes: None, "must give a tensor"),
        (lambda nodes: nodes.log_prior[:, :2], "must give shape"),
        (lambda nodes: nodes.log_prior.double(), "Double"),
        (lambda nodes: nodes.log_prior * torch.nan, "no longer a number"),
        (lambda nodes: mctsnet.arena(GAME, "random", "random"), "cannot be run from"),
    ],
)
def test_a_faulty_part_is_refused(answer, message):
    policy = changed(Curious, forward=lambda self, nodes: answer(nodes))
    with pytest.raises((mctsnet.InputError, RuntimeError), match=message):
        mctsnet.model(GAME, {"simulation_policy": policy}, network=SMALL).search([""])


def test_what_a_model_file_would_lose_is_refused():
    class Normed(Blend):
        def __init__(self, shapes):
            super().__init__(shapes)
            self.norm = torch.nn.BatchNorm1d(3)

    with pytest.raises(mctsnet.InputError, match="running_mean must be a parameter"):
        mctsnet.model(GAME, {"backup": Normed})
    with pytest.raises(mctsnet.InputError, match="built-in 'gated'"):
        mctsnet.register(type("Gated", (Blend,), {}))


def test_misuse_raises(tmp_path):
    model, other = mctsnet.model(GAME, network=SMALL), mctsnet.game("connect4").state()
    (tmp_path / "notes.txt").write_text("mine")
    empty = mctsnet.Targets(*[torch.zeros(0)] * 5)
    for misuse in [
        lambda: model.search([]),
        lambda: model.search([other]),
        lambda: model.search(["03142"]),
        lambda: model.search([""], simulations=-1),
        lambda: model.loss(model.search([""]), empty),
        lambda: model.sample(0, step=0),
        lambda: model.save("notes.txt"),
        lambda: mctsnet.model(GAME, "puct").search([""]),
        lambda: mctsnet.agent("random", GAME).analyze(other),
        lambda: GAME.solve(other),
        lambda: GAME.state().play(2**20),
        lambda: GAME.state("03142").encode(),
        lambda: GAME.level(0),
        lambda: mctsnet.run("reproduce"),
    ]:
        with pytest.raises(mctsnet.InputError):
            misuse()
    model.weights["tower.trunk.stem.weight"].data = torch.zeros(1)
    with pytest.raises(mctsnet.InputError, match="must stay"):
        model.search([""])


def test_another_pytorch_is_named_at_import():
    script = "import torch; torch.__version__ = '1.0.0'; import mctsnet"
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "ImportError: mctsnet was built for PyTorch" in said and "this is 1.0.0" in said


def test_the_stubs_name_what_the_extension_has():
    for kind in ast.parse((ROOT / "python/mctsnet/_core.pyi").read_text()).body:
        if isinstance(kind, ast.ClassDef):
            stubbed = {
                it.name if isinstance(it, ast.FunctionDef) else it.target.id for it in kind.body
            }
            real = {name for name in dir(getattr(mctsnet._core, kind.name)) if name[0] != "_"}
            assert stubbed - {"__init__"} == real
