"""Makes a copy of the playground with Python inside, which needs no network."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from packages import MODULES, PYTHON_FILES, ROOT, install, packed

SLOT = '<script id="python-inside" type="application/json">'


def with_python(page: str) -> str:
    if page.count(SLOT + "{}") != 1:
        sys.exit("That is not a playground without Python.")
    install()
    files = {name: packed((MODULES / "pyodide" / name).read_bytes()) for name in PYTHON_FILES}
    return page.replace(SLOT + "{}", SLOT + json.dumps(files))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the file to write")
    parser.add_argument("--page", type=Path, default=ROOT / "reports/playground.html")
    arguments = parser.parse_args()
    try:
        size = arguments.out.write_bytes(with_python(arguments.page.read_text("utf-8")).encode())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The copy was not made: {error}")
    print(f"{arguments.out}: {size:,} bytes")


if __name__ == "__main__":
    main()
