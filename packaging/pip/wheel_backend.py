"""What pip calls to build the Python package (PEP 517), in the root of the source."""

import base64
import hashlib
import os
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
import zipfile
from pathlib import Path

PROJECT = tomllib.loads(Path("pyproject.toml").read_text())["project"]
NOT_FOR_A_WHEEL = ("libtorch", "openmpi", "catch2")
BUNDLED = ("fmt", "spdlog", "yaml-cpp", "pugixml", "iconv")


class UnsupportedOperation(Exception):
    """The protocol's way to say that there is no source distribution."""


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation


def _run(*words: str | Path, path: str = "") -> None:
    # By PYTHONPATH pip hides the environment's own packages, and so PyTorch.
    variables = {name: text for name, text in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run(words, check=True, env=variables | {"PATH": path + os.environ["PATH"]})


def _build(scratch: Path) -> dict[str, bytes]:
    """The package's files, by their names in the wheel."""
    build, site, tools = scratch / "build", scratch / "site", scratch / "toolchain"
    options = [f"-DPython_EXECUTABLE={sys.executable}", "-DMCTSNET_PYTHON_MODULE=ON"]
    options += [f"-DMCTSNET_{part}=OFF" for part in ("TESTS", "INSTALL", "MPI")]
    if Path(sys.base_prefix, "conda-meta").exists():
        # Such an environment seldom has a compiler or the other libraries, so do as `make` does.
        lines = Path("environment.yml").read_text().splitlines(keepends=True)
        wanted = [line for line in lines if not any(name in line for name in NOT_FOR_A_WHEEL)]
        (scratch / "tools.yml").write_text("".join(wanted))
        _run("scripts/conda-environment", scratch / "tools.yml", tools)
        options += [f"-DCMAKE_PREFIX_PATH={tools};{sys.base_prefix}"]
        options += [f"-DCMAKE_C_COMPILER={tools}/bin/cc", f"-DCMAKE_CXX_COMPILER={tools}/bin/c++"]
    for words in (
        ["-S", ".", "-B", str(build), "-G", "Ninja", *options],
        ["--build", str(build), "--target", "mctsnet_python"],
        ["--install", str(build), "--component", "python", "--prefix", str(site), "--strip"],
    ):
        _run("cmake", *words, path=f"{tools}/bin:")
    files = {str(file.relative_to(site)): file for file in site.rglob("*") if file.is_file()}
    for library in BUNDLED:
        files |= {f"mctsnet/lib/{file.name}": file for file in tools.glob(f"lib/lib{library}.so.*")}
    return {name: file.read_bytes() for name, file in files.items()}


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None
) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        files = _build(Path(scratch))
    release = f"{PROJECT['name']}-{PROJECT['version']}"
    python = f"cp{sysconfig.get_config_var('py_version_nodot')}"
    tag = f"{python}-{python}{sys.abiflags}-{sysconfig.get_platform().replace('-', '_')}"
    metadata = [
        "Metadata-Version: 2.4",
        f"Name: {PROJECT['name']}",
        f"Version: {PROJECT['version']}",
        f"Summary: {PROJECT['description']}",
        f"License-Expression: {PROJECT['license']}",
        f"Requires-Python: {PROJECT['requires-python']}",
        *(f"Requires-Dist: {name}" for name in PROJECT["dependencies"]),
    ]
    info = f"{release}.dist-info"
    files[f"{info}/METADATA"] = "\n".join([*metadata, ""]).encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = f"{info}/RECORD,,\n"
    with zipfile.ZipFile(Path(wheel_directory, f"{release}-{tag}.whl"), "w") as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            record += f"{name},sha256={digest.decode()},{len(content)}\n"
        wheel.writestr(f"{info}/RECORD", record)
    return f"{release}-{tag}.whl"
