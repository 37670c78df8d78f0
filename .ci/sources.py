"""Holds `dicesum check FILE` to the cases in sources.toml: `sources.py DICESUM [NAME_PART]`.

These need every toolchain, which `cargo test` must not. None depends on the clock.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

CASES = Path("crates/check/tests/sources.toml")


def surprise(dicesum: Path, case: dict[str, Any]) -> str:
    """What is not as `case` says, or nothing."""
    with tempfile.TemporaryDirectory() as folder:
        files = {case["file"]: case["source"], **case.get("beside", {})}
        for name, text in files.items():
            Path(folder, name).write_bytes(text.encode(case.get("encoding", "utf-8")))
        options = ["--time-limit", "200", "--max-n", str(case.get("max_n", 3))]
        run = subprocess.run(
            [dicesum, "check", case["file"], *options, *case.get("options", [])],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        is_untouched = sorted(os.listdir(folder)) == sorted(files)
    says = case.get("says", ["Correct at every n tried"])
    status = 0 if says[0].startswith("Correct") else 1
    if all(words in run.stdout for words in says) and run.returncode == status and is_untouched:
        return ""
    return f"{case['file']} should say {says}, and leave its folder alone:\n{run.stdout}"


def main() -> None:
    wanted = sys.argv[2] if len(sys.argv) > 2 else ""
    cases = tomllib.loads(CASES.read_text(encoding="utf-8"))["case"]
    cases = [case for case in cases if wanted in case["file"]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        surprises = pool.map(partial(surprise, Path(sys.argv[1]).resolve()), cases)
    if found := "\n".join(filter(None, surprises)):
        sys.exit(found)
    print(f"{len(cases)} source files got the verdicts that they should.")


if __name__ == "__main__":
    main()
