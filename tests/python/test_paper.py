"""Every table can be made, and the stored ones are what the stored records give."""

import json
import re
import shutil
import subprocess

import pytest
from conftest import ROOT

RESULTS = ROOT / "paper/results"


@pytest.mark.paper
def test_every_table_of_the_study_runs_from_nothing(mctsnet, tmp_path):
    mctsnet("reproduce", "table=all", "quick=true", "threads=1", f"output={tmp_path}")
    tables = {path.name: json.loads(path.read_text()) for path in tmp_path.glob("*.json")}
    assert tables.keys() == {path.name for path in RESULTS.glob("*.json")}
    for name, table in tables.items():
        assert table["rows"] and table["pieces_done"] == table["pieces"], name


@pytest.mark.paper
def test_every_tictactoe_table_runs_from_nothing(mctsnet):
    rows = json.loads(mctsnet("reproduce", "table=tictactoe", "quick=true", "--json"))["rows"]
    stored = {path.stem for path in (RESULTS / "tictactoe").glob("*.md")} - {"README"}
    assert {row["table"] for row in rows} == stored


def test_the_stored_tables_follow_from_the_stored_records(mctsnet, tmp_path):
    shutil.copytree(RESULTS / "raw", tmp_path / "raw")
    mctsnet("reproduce", "table=all", "stored=only", f"output={tmp_path}")
    tables = list(tmp_path.glob("*.md"))
    assert tables
    for table in tables:
        assert table.read_text() == (RESULTS / table.name).read_text()


def test_the_readme_quotes_the_stored_tables():
    readme = (ROOT / "README.md").read_text().replace("\N{MINUS SIGN}", "-")
    quoted = re.findall(r"[-+]?[\d.]+ \[[-+\d.]+, [-+\d.]+\]", readme)
    stored = "".join(table.read_text() for table in RESULTS.glob("*.md"))
    assert quoted
    assert [figure for figure in quoted if f"| {figure} " not in stored] == []
    of_the_study = readme[readme.index("## Results") : readme.index("With no solver")]
    figures = r"\d+\.\d+"
    assert set(re.findall(figures, of_the_study)) <= set(re.findall(figures, stored))


@pytest.mark.paper
def test_the_paper_is_typeset(tmp_path):
    subprocess.run(
        ["typst", "compile", ROOT / "paper/paper.typ", tmp_path / "paper.pdf"], check=True
    )
    assert (tmp_path / "paper.pdf").read_bytes().startswith(b"%PDF")
