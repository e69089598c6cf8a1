"""Each way to install gives a program that needs no checkout, and a library to build on."""

import json
import os
import re
import shutil
import subprocess

import pytest
from conftest import ROOT
from manual import check_links, links_of, pages_in

TOOLCHAIN = ROOT / ".toolchain/build"


def run(*words, **options):
    result = subprocess.run(words, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result


def tool(*words, **options):
    return run(ROOT / "scripts/toolchain", "run", *words, **options)


def check_stands_alone(prefix, folder):
    program = prefix / "bin/mctsnet"
    words = ["compare", "+experiment=smoke", "agent.checkpoint=pretrained", "--json"]
    result = run(program, *words, cwd=folder, env={"LD_DEBUG": "libs"})
    assert "mctsnet" in [row["agent"] for row in json.loads(result.stdout)["rows"]]
    loaded = [line for line in result.stderr.splitlines() if "calling init" in line]
    assert any("libtorch_cpu" in line for line in loaded)
    assert not [line for line in loaded if str(ROOT) in line]

    # The checkout's files would not have done.
    (prefix / "share/mctsnet/paper/models").rename(folder / "models")
    assert b"pretrained" in subprocess.run([program, "analyze"], capture_output=True).stderr
    (folder / "models").rename(prefix / "share/mctsnet/paper/models")


def check_package_stands_alone(python, folder):
    script = """
import mctsnet, pathlib
game = mctsnet.game("connect4")
assert mctsnet.agent("mctsnet", game).analyze("121212").move == "1"
model = mctsnet.model(game, checkpoint="pretrained")
model.search(["44"]).answers.value_logits.sum().backward()
assert mctsnet.compare(game, experiment="smoke").verdict
print(pathlib.Path("/proc/self/maps").read_text())"""
    loaded = run(python, "-c", script, cwd=folder).stdout
    assert "mctsnet/_core" in loaded and str(ROOT) not in loaded


def check_example(folder, *options):
    shutil.copytree(ROOT / "examples/nim", folder / "nim")
    compilers = [
        f"-DCMAKE_C_COMPILER={TOOLCHAIN}/bin/cc",
        f"-DCMAKE_CXX_COMPILER={TOOLCHAIN}/bin/c++",
    ]
    tool("cmake", "-S", "nim", "-B", "build", "-G", "Ninja", *compilers, *options, cwd=folder)
    tool("cmake", "--build", "build", "--target", "nim", cwd=folder)

    def nim(line):
        return json.loads(run(folder / "build/nim", *line.split(), "--json", cwd=folder).stdout)

    assert nim("solve game=nim game.heaps=[1,3,5,7]")["positions"][0]["value"] == -1
    nim("train +experiment=smoke game=nim agent/backup=blend hydra.run.dir=blend")
    assert b"backup.flip.weight" in (folder / "blend/model.safetensors").read_bytes()
    assert nim("arena game=nim a.checkpoint=blend agent@b=random games=4")["games"] == 4
    assert nim("check game=nim agent/backup=blend")["passed"]
    assert nim("analyze moves=121212")["positions"][0]["move"] == "1"


@pytest.fixture(scope="module")
def installed(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    said = tool("cmake", "--install", program.parents[1], "--prefix", folder / "first")
    assert "Warning" not in said.stderr
    yield (folder / "first").rename(folder / "moved")
    shutil.rmtree(folder)  # It has a gigabyte of libraries.


def test_a_new_source_file_marks_the_commit_dirty(tmp_path):
    def header():
        options = [f"-DROOT={tmp_path}", f"-DHEADER={tmp_path}/header"]
        tool("cmake", *options, "-P", ROOT / "cmake/build_info.cmake")
        return (tmp_path / "header").read_text()

    run("git", "init", cwd=tmp_path)
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    run("git", *author, "commit", "--allow-empty", "-m", "Begin", cwd=tmp_path)
    assert re.search(r'COMMIT "[0-9a-f]{12}"', header())
    (tmp_path / "mctsnet").mkdir()
    (tmp_path / "mctsnet/my_backup.cpp").touch()
    assert "-dirty" in header()


def test_an_environment_that_cannot_be_made_says_why(tmp_path):
    (tmp_path / "channel/noarch").mkdir(parents=True)
    (tmp_path / "channel/noarch/repodata.json").write_text("{}")
    wish = tmp_path / "wish.yml"
    wish.write_text(f"channels:\n  - file://{tmp_path}/channel\ndependencies:\n  - absent-tool\n")
    words = [ROOT / "scripts/conda-environment", wish, tmp_path / "environment"]
    result = subprocess.run(words, capture_output=True, text=True)
    assert result.returncode == 1 and "absent-tool" in result.stderr


def test_an_installation_stands_alone(installed, tmp_path):
    check_stands_alone(installed, tmp_path)


def test_the_installed_manual_has_no_dead_link(installed):
    pages = pages_in(installed / "share/doc/mctsnet")
    assert len([path for page in pages for path, _ in links_of(page) if path]) > 50
    for page in pages:
        check_links(page)


def test_an_installation_rebuilds_a_table_elsewhere(installed, tmp_path):
    words = ["reproduce", "table=ppo", "stored=only", "hydra.run.dir=run"]
    run(installed / "bin/mctsnet", *words, cwd=tmp_path)
    table = (tmp_path / "run/results/ppo.md").read_text()
    assert table == (ROOT / "paper/results/ppo.md").read_text()


def test_the_example_builds_against_an_installation(installed, tmp_path):
    strict = "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror"
    check_example(tmp_path, f"-DCMAKE_PREFIX_PATH={installed};{TOOLCHAIN}", strict)


@pytest.mark.long
def test_the_example_builds_with_fetchcontent(tmp_path):
    repository = f"-DMCTSNET_REPOSITORY=file://{ROOT}"
    check_example(tmp_path, f"-DCMAKE_PREFIX_PATH={TOOLCHAIN}", repository)


@pytest.mark.long
def test_the_archive_stands_alone(tmp_path):
    run("make", "package", f"BUILD={tmp_path}/build", cwd=ROOT)
    assert "-march=native" not in (tmp_path / "build-package/compile_commands.json").read_text()
    (archive,) = (tmp_path / "build-package").glob("*.tar.gz")
    run("tar", "-xf", archive, cwd=tmp_path)
    check_stands_alone(tmp_path / archive.name.removesuffix(".tar.gz"), tmp_path)


@pytest.mark.long
@pytest.mark.parametrize("manager", ["mamba", "conda"])
def test_each_package_manager_makes_an_environment(manager, tmp_path):
    environment = ROOT / "scripts/conda-environment"
    wish = tmp_path / "manager.yml"
    wish.write_text(f"channels:\n  - conda-forge\ndependencies:\n  - {manager}\n")
    run(environment, wish, tmp_path / "manager")
    alone = os.environ | {"PATH": f"{tmp_path}/manager/bin:/usr/bin:/bin"}
    made = run(environment, ROOT / "paper/environment.yml", tmp_path / "paper", env=alone)
    assert f"with {manager}" in made.stderr
    assert "typst 0.15" in run(tmp_path / "paper/bin/typst", "--version").stdout


@pytest.mark.long
def test_the_conda_package_stands_alone(tmp_path):
    environment = ROOT / "scripts/conda-environment"
    run(environment, ROOT / "packaging/conda/environment.yml", tmp_path / "tools")
    path = f"{tmp_path}/tools/bin:{os.environ['PATH']}"
    recipe = ["--recipe", ROOT / "packaging/conda", "--output-dir", tmp_path / "channel"]
    run("rattler-build", "build", *recipe, "-c", "conda-forge", env=os.environ | {"PATH": path})
    (tmp_path / "user.yml").write_text(
        f"channels:\n  - file://{tmp_path}/channel\n  - conda-forge\ndependencies:\n  - mctsnet\n"
    )
    run(environment, tmp_path / "user.yml", tmp_path / "user")
    check_stands_alone(tmp_path / "user", tmp_path)
    check_package_stands_alone(tmp_path / "user/bin/python", tmp_path)


@pytest.mark.long
@pytest.mark.parametrize("source", [".", f"git+file://{ROOT}"], ids=["folder", "git"])
def test_pip_installs_beside_pytorch(source, tmp_path):
    wish = "channels:\n  - conda-forge\ndependencies:\n  - pytorch-cpu=2.14\n  - pip\n"
    (tmp_path / "user.yml").write_text(wish)
    run(ROOT / "scripts/conda-environment", tmp_path / "user.yml", tmp_path / "user")
    run(tmp_path / "user/bin/python", "-m", "pip", "install", source, cwd=ROOT)
    check_package_stands_alone(tmp_path / "user/bin/python", tmp_path)
