"""Real Hydra composes the same tree from configs/ as the program does."""

import json
import re

import pytest
from conftest import ROOT
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

CONFIGS = ROOT / "configs"
COMMANDS = sorted({path.stem for path in CONFIGS.glob("*.yaml")} - {"common", "training"})


def cases():
    yield from ((command,) for command in COMMANDS)
    for path in sorted(CONFIGS.glob("*/**/*.yaml")):
        group = path.parent.relative_to(CONFIGS).as_posix()
        if group == "hydra/launcher":  # Real Hydra's launchers are Python classes.
            continue
        if group == "experiment":
            yield "train", f"+experiment={path.stem}"
            if "/agent: policy" not in path.read_text():  # A comparison needs a search's budget.
                yield "compare", f"+experiment={path.stem}"
        else:
            yield "train", f"{group}={path.stem}"
        if group == "agent":
            yield "arena", f"agent@b={path.stem}"
    yield "arena", "agent/backup@a.backup=gated", "a.simulations=1_000", "b.exploration=1e-4"
    yield "train", "agent=mctsnet_gated", "agent/backup=mlp", "trainer.search.frozen=[]"
    yield "compare", "agent=mctsnet_plain", "agent.simulations=7", "~baselines.random"
    yield "compare", "+agent@baselines.gumbel=gumbel"
    yield "compare", "+experiment=smoke", "+agent@baselines.perfect=perfect", "++seed=4"


def text_of(config):
    """Tells 1 from 1.0 and from true, and keeps the order of the keys."""
    return json.dumps(OmegaConf.to_container(config, resolve=True), indent=1)


@pytest.mark.parametrize("case", list(cases()), ids=" ".join)
def test_same_tree(mctsnet, case):
    command, *overrides = case
    with initialize_config_dir(str(CONFIGS), version_base="1.3"):
        expected = text_of(compose(command, overrides))
    assert text_of(OmegaConf.create(mctsnet(*case, "--cfg", "job", "--resolve"))) == expected


def test_every_command_is_covered(mctsnet):
    listed = mctsnet("--help").split("commands:\n")[1].split("\n\n")[0]
    assert [line.split()[0] for line in listed.splitlines()] == COMMANDS


# Experiments and overrides only change keys that other files explain.
@pytest.mark.parametrize(
    "case", [case for case in cases() if len(case) <= 2 and "+" not in case[-1]], ids=" ".join
)
def test_every_key_is_explained(mctsnet, case):
    lines = mctsnet(*case, "--help").split("keys (KEY=VALUE):\n")[1].splitlines()
    assert lines
    assert [line for line in lines if not re.search(r"\S  +\S", line)] == []


def test_a_jobs_folder_is_named_as_hydra_names_it(mctsnet):
    section = "hydra.job.config.override_dirname"
    overrides = ["seed=1", "game=hex", "++depth=2", f"{section}.exclude_keys=[seed]"]
    overrides += [f"{section}.kv_sep=-", f"{section}.item_sep=_", "hydra.job.chdir=false"]
    with initialize_config_dir(str(CONFIGS), version_base="1.3"):
        expected = compose("perft", overrides, return_hydra_config=True).hydra.job.override_dirname
    subdir = "hydra.sweep.subdir=${hydra.job.override_dirname}"
    sweep = json.loads(mctsnet("perft", *overrides, subdir, "hydra.mode=MULTIRUN", "--json"))
    assert sweep["jobs"][0]["folder"].endswith(f"/{expected}")
