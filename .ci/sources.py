"""Holds `dicesum check FILE` to the cases in sources.toml: `sources.py DICESUM [NAME_PART...]`.

These need every toolchain, which `cargo test` must not. None depends on the clock.
"""

import json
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
            Path(folder, name).parent.mkdir(exist_ok=True)
            Path(folder, name).write_bytes(text.encode(case.get("encoding", "utf-8")))
        before = sorted(Path(folder).rglob("*"))
        options = ["--format=json", "--time-limit=200", f"--max-n={case.get('max_n', 3)}"]
        command = [str(dicesum), "check", case["file"], *options, *case.get("options", [])]
        run = subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", check=False
        )
        is_untouched = sorted(Path(folder).rglob("*")) == before
    found = json.loads(run.stdout) if run.stdout else {"passed": "nothing", "text": run.stderr}
    says, passed = case.get("says", ["Correct at every n tried"]), case.get("passed", "yes")
    is_said = all(words in found["text"] for words in says)
    if is_said and is_untouched and (found["passed"], run.returncode) == (passed, passed != "yes"):
        return ""
    wanted = f"{case['file']} should get {passed}, say {says}, and leave its folder alone"
    return f"{wanted}. It got {found['passed']}:\n{found['text']}"


def main() -> None:
    wanted = sys.argv[2:] or [""]
    cases = tomllib.loads(CASES.read_text(encoding="utf-8"))["case"]
    cases = [case for case in cases if any(part in case["file"] for part in wanted)]
    if not cases:
        sys.exit(f"No source file has any of {wanted} in its name.")
    if sys.platform == "win32":
        cases = [case | case.get("on_windows", {}) for case in cases]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        surprises = 0
        for found in filter(None, pool.map(partial(surprise, Path(sys.argv[1]).resolve()), cases)):
            print(found, file=sys.stderr, flush=True)
            surprises += 1
    if surprises:
        sys.exit(f"{surprises} of {len(cases)} source files got another verdict.")
    print(f"{len(cases)} source files got the verdicts that they should.")


if __name__ == "__main__":
    main()
