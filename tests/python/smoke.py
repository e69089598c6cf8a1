"""Shrinks a command line until it takes a moment."""

import re
import subprocess

SMALL = {
    r"data\.train": 200,
    r"data\.(validation|test)": 8,
    r"data\.teacher_simulations": 2,
    r"data\.levels": 10,
    r"network\.channels": 4,
    r"network\.blocks": 1,
    r"trainer\.steps": 6,
    r"trainer\.(checkpoint_every|round\.steps)": 2,
    r"trainer\.(tower\.|search\.)?batch|batch": 8,
    r"(.*\.)?games": 4,
    r"trainer\.ladder\.simulations": "[0]",
    r"(agent|agents\.\w+|a|b|uct|opponent|baseline)\.simulations": 4,
    r"comparison\.extra_simulations\.uct": "[8]",
    r"comparison\.tune": "false",
    r"depth|fresh_seeds": 2,
    r"repeats|threads": 1,
    r"solver_positions": 4,
}


def is_sweep(word):
    return "range(" in word or ("," in word and "[" not in word)


def keys_of(program, words, folder):
    """Each key of the command, with its value and its comment."""
    single = [word for word in words if word != "-m" and not is_sweep(word)]
    result = subprocess.run(
        [program, *single, "--help"], cwd=folder, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr
    lines = re.findall(r"^  ([\w.]+)=(\S*) *(.*)$", result.stdout, re.MULTILINE)
    return {key: (value, comment) for key, value, comment in lines}


def shrunk(program, words, folder):
    # A tournament of a run's checkpoints refuses settings for the agents that it leaves out.
    left_out = ("agents.",) if any(word.startswith("run=") for word in words) else ()
    if words[0] == "tune":  # It refuses the keys of the measure that it does not use.
        left_out = ("data.",) if "by=score" in words else ("games",)
    if words[0] == "bench":  # It times single steps.
        left_out = ("trainer.",)
    if "~baselines.uct" in words:
        left_out = ("comparison.extra_simulations.uct",)
    small = [
        f"{key}={value}"
        for key in keys_of(program, words, folder)
        for pattern, value in SMALL.items()
        if re.fullmatch(pattern, key) and not key.startswith(left_out)
    ]
    if words[0] == "audit":  # It fails unless the agent clearly beats random play.
        small += ["games=40", "agent.simulations=100"]
    return [re.sub(r"range\(\d+\)", "range(2)", word) for word in words] + small
