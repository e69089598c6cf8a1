"""Tests of the Python package, for build/bin/python."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SMALL = {"channels": 4, "blocks": 1, "summary": 8}


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MCTSNET_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))


def program(line):
    words = [os.environ.get("MCTSNET_PROGRAM", ROOT / "build/bin/mctsnet"), *line.split(), "--json"]
    done = subprocess.run(words, capture_output=True, text=True)
    return json.loads(done.stdout) if done.returncode == 0 else done.stderr
