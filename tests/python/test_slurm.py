"""Sweeps go through a real Slurm."""

import json
import shutil
import subprocess

import pytest
from slurm_cluster import running_cluster, wait_until

pytestmark = [
    pytest.mark.slurm,
    pytest.mark.skipif(not shutil.which("sbatch"), reason="Slurm is not installed"),
]

SLURM = ("-m", "hydra/launcher=slurm")
LONG_RUN = ("train", "+experiment=smoke", "trainer.steps=1500", "trainer.checkpoint_every=100")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("slurm")) as environment:
        yield environment


@pytest.fixture
def work(tmp_path):
    """A folder whose name would run a command, were a shell to read it."""
    folder = tmp_path / "a b;$(touch planted)`touch planted`'\"%j"
    folder.mkdir()
    return folder


@pytest.fixture
def run(cluster, work):
    def run(*words, status=0):
        result = subprocess.run(words, cwd=work, env=cluster, capture_output=True, text=True)
        assert result.returncode == status, result.stderr
        return result.stdout if status == 0 else result.stdout + result.stderr

    return run


def test_an_array_gives_the_local_results_and_values_stay_text(program, run, work):
    odd = "x y;$(touch planted)&%a"
    sweep = ("compare", "+experiment=smoke", "seed=0,1", "baselines.puct.exploration=0.77")
    sweep += (f"data.cache='{odd}'", "--json")
    local = json.loads(run(program, *sweep, "-m", "hydra.sweep.dir=local"))
    settings = ("hydra.launcher.wait=true", "hydra.launcher.cpus_per_task=1")
    remote = json.loads(run(program, *sweep, *SLURM, *settings, f"hydra.sweep.dir='sweep {odd}'"))

    def findings(outcome):
        rows = [row for job in outcome["jobs"] for row in job["result"]["rows"]]
        return [(row["accuracy"], row["score"], row["settings"]) for row in rows]

    assert findings(remote) == findings(local)
    assert "seed=1" in (work / f"sweep {odd}/slurm/1.log").read_text()
    assert json.loads((work / f"sweep {odd}/1/run.json").read_text())["threads"] == 1
    assert "puct_solver" in run(program, "report", f"sweep {odd}")
    assert not list(work.parent.rglob("planted"))


@pytest.mark.parametrize("cause", ["pre-emption", "time limit"])
def test_a_job_that_is_stopped_queues_again_and_resumes(program, run, work, cause):
    line = (
        program,
        *LONG_RUN,
        *SLURM,
        "hydra.sweep.dir=sweep",
        "hydra.launcher.timeout_min=7",
        "--json",
    )
    array = json.loads(run(*line))["slurm_array"]
    assert f"scancel {array}" in run(*line, status=2)
    assert run("squeue", "--noheader", "--format=%P %l %C").split() == ["spare", "7:00", "2"]

    wait_until((work / "sweep/0/checkpoint.safetensors").exists)
    if cause == "pre-emption":
        run("sbatch", "--partition=urgent", "--output=/dev/null", "--wrap=true")
    else:  # What Slurm sends shortly before the time is up.
        run("scancel", "--batch", "--signal=USR1", array)
    # Slurm would hold it back for two minutes. It needs a short wait all the same: a node refuses
    # a job's new credential unless that dates from a later second than the old one's revocation.
    wait_until(lambda: "BeginTime" in run("squeue", "--noheader", "--format=%r"))
    run("scontrol", "update", f"JobId={array}", "StartTime=now+2seconds")
    wait_until(lambda: not run("squeue", "--noheader"))

    log = (work / "sweep/slurm/0.log").read_text()
    assert "stopped at step" in log and "going on from step" in log
    assert ("DUE TO PREEMPTION" in log) == (cause == "pre-emption")
    assert json.loads(run(*line))["jobs"][0]["result"]["step"] == 1500
    run(program, *LONG_RUN, "hydra.run.dir=whole")
    model = "model.safetensors"
    assert (work / "sweep/0" / model).read_bytes() == (work / "whole" / model).read_bytes()


def test_failures_are_told(program, run):
    sweep = (program, "train", "+experiment=smoke", *SLURM, "hydra.launcher.wait=true")
    assert "invalid partition" in run(*sweep, "hydra.launcher.partition=absent", status=1)
    assert "slurm/1.log" in run(*sweep, "trainer.tower.learning_rate.start=0.01,1e6", status=1)


def test_a_job_with_no_checkpoint_does_not_queue_again(program, run, work):
    arena = ("arena", "agent@a=uct", "agent@b=uct", "games=1000000", "hydra.sweep.dir=sweep")
    array = json.loads(run(program, *arena, *SLURM, "--json"))["slurm_array"]
    wait_until((work / "sweep/0/run.json").exists)
    run("scancel", "--batch", "--signal=USR1", array)
    wait_until(lambda: run("squeue", "--noheader", "--format=%T").strip() in ("", "PENDING"))
    assert not run("squeue", "--noheader")
    assert "raise hydra.launcher.timeout_min" in (work / "sweep/slurm/0.log").read_text()


def test_a_sweep_may_be_larger_than_an_array(program, run, work):
    sweep = (program, "perft", "depth=1", "hydra.sweep.dir=sweep", "--json")
    run(*sweep, "-m", "seed=range(999)")  # So that Slurm has only the last few to do.
    jobs = json.loads(run(*sweep, *SLURM, "seed=range(1003)", "hydra.launcher.wait=true"))["jobs"]
    assert [job["result"]["counts"] for job in jobs] == [[1, 7]] * 1003
    assert "seed=1002" in (work / "sweep/slurm/1002.log").read_text()


def test_srun_without_mpi_is_refused(program, run):
    srun = ("srun", "--mpi=none", "--ntasks=2", program, "train", "+experiment=smoke")
    assert "srun has started 2 tasks" in run(*srun, status=2)


def test_a_plan_gives_the_local_table(program, run, work):
    (work / "plan.yaml").write_text("""
tables: {seeds: {caption: Two seeds., columns: {accuracy: null}}}
jobs:
  - for: {seed: [0, 1]}
    jobs:
      - name: model-$seed
        run: train +experiment=smoke game=tictactoe agent=policy seed=$seed
      - name: tuning-$seed
        run: tune game=tictactoe data.validation=20
        agent: gumbel checkpoint=model-$seed
      - name: test-$seed
        run: accuracy game=tictactoe seed=$seed
        agent: gumbel checkpoint=model-$seed tuned=tuning-$seed
        cells: [{in: seeds, row: {agent: gumbel}, accuracy: accuracy}]
""")
    line = (program, "reproduce", "plan=plan.yaml", "--json")
    slurm = ("hydra/launcher=slurm", "hydra.launcher.cpus_per_task=1", "work=work")
    assert json.loads(run(*line, *slurm))["rows"] == []
    wait_until(lambda: not run("squeue", "--noheader"))
    remote = json.loads(run(*line, *slurm))
    assert "slurm_array" not in remote
    assert remote["rows"] == json.loads(run(*line))["rows"] != []
