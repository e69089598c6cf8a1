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
    mctsnet("reproduce", "table=all", "quick=true", f"output={tmp_path}")
    tables = {path.name: json.loads(path.read_text()) for path in tmp_path.glob("*.json")}
    assert tables.keys() == {path.name for path in RESULTS.glob("*.json")}
    for name, table in tables.items():
        assert table["rows"] and table["pieces_done"] == table["pieces"], name


@pytest.mark.paper
def test_every_tictactoe_table_runs_from_nothing(mctsnet):
    rows = json.loads(mctsnet("reproduce", "table=tictactoe", "quick=true", "--json"))["rows"]
    stored = {path.stem for path in (RESULTS / "tictactoe").glob("*.md")} - {"README"}
    assert {row["table"] for row in rows} == stored


@pytest.mark.parametrize(("table", "folder"), [("all", "."), ("tictactoe", "tictactoe")])
def test_the_stored_tables_follow_from_the_stored_records(mctsnet, tmp_path, table, folder):
    mctsnet("reproduce", f"table={table}", "stored=only", f"output={tmp_path}")
    stored = {path.name: path.read_text() for path in (RESULTS / folder).glob("*.md")}
    stored.pop("README.md", None)
    assert stored
    assert {path.name: path.read_text() for path in tmp_path.glob("*.md")} == stored


def test_the_shipped_models_carry_the_constants_of_the_stored_records(mctsnet, tmp_path):
    shutil.copytree(ROOT / "paper/models", tmp_path / "models")
    mctsnet("reproduce", "table=all", "stored=only", f"output={tmp_path}")
    for model in (ROOT / "paper/models").glob("*.safetensors"):
        assert (tmp_path / "models" / model.name).read_bytes() == model.read_bytes()


def misquoted(readme):
    """The figures of its results that are not the stored cell of their row and column."""
    results = readme[readme.index("## Results") : readme.index("## Limits")]
    excerpts = r"<!-- (\w+) -->\n((?:\|.*\n)+)"
    wrong = re.findall(r"\d+\.\d+", re.sub(excerpts, "", results))
    assert re.search(excerpts, results)
    for name, excerpt in re.findall(excerpts, results.replace("**", "")):
        stored = json.loads((RESULTS / f"{name}.json").read_text())
        rows = [dict(zip(stored["header"], cells, strict=True)) for cells in stored["cells"]]
        lines = [[cell.strip() for cell in line.split("|")[1:-1]] for line in excerpt.splitlines()]
        for cells in lines[2:]:
            quoted = dict(zip(lines[0], cells, strict=True))
            if not any(quoted.items() <= row.items() for row in rows):
                wrong.append(quoted)
    return wrong


def test_each_figure_of_the_readme_is_its_stored_cell():
    readme = (ROOT / "README.md").read_text()
    assert misquoted(readme) == []
    swap = {"of dream-go |": "of Guez et al. |", "of Guez et al. |": "of dream-go |"}
    swapped = re.sub("|".join(map(re.escape, swap)), lambda found: swap[found[0]], readme)
    assert len(misquoted(swapped)) == 2


@pytest.mark.paper
def test_the_paper_is_typeset(tmp_path):
    subprocess.run(
        ["typst", "compile", ROOT / "paper/paper.typ", tmp_path / "paper.pdf"], check=True
    )
    assert (tmp_path / "paper.pdf").read_bytes().startswith(b"%PDF")
