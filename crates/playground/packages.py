"""The npm packages that go into the playground. package-lock.json pins them."""

import base64
import gzip
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
MODULES = HERE / "node_modules"

# What Pyodide needs in order to start.
PYTHON_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]


def install() -> None:
    npm = shutil.which("npm") or sys.exit("This needs npm, which comes with Node.js.")
    subprocess.run([npm, "ci", "--silent", "--no-audit"], cwd=HERE, check=True)


def packed(data: bytes) -> str:
    """As text for the page, which `unpack` in page/engine.js reads."""
    return base64.b64encode(gzip.compress(data, mtime=0)).decode()
