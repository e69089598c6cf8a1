"""Checks PyTorch before the extension is loaded, which would else fail on some mangled symbol."""

from pathlib import Path

import torch

FOLDER = Path(__file__).parent
BUILT_FOR = (FOLDER / "torch_version.txt").read_text().strip()

if torch.__version__.split(".")[:2] != BUILT_FOR.split(".")[:2]:
    raise ImportError(
        f"mctsnet was built for PyTorch {BUILT_FOR}, but this is {torch.__version__}; "
        "install that one, or build mctsnet again here"
    )
