"""Packs dicesum and the lab's handout into one archive, for the platform of the program in it."""

import argparse
import json
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# These keep their places, so that the handout's paths and links hold. The answers are not here.
HANDOUT = [
    "docs/lab.md",
    "docs/lab",
    "docs/check.md",
    "docs/command.md",
    "docs/grade.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
]

README = """\
# {name}

This folder has the `dicesum` command and [the lab](docs/lab.md). Nothing needs installing. Open a
terminal here, and put the command on that terminal's PATH:

```
{set_up}
dicesum 2d6
```

Do that again in each new terminal. The lab's programs need Python 3.9 or later.

Or do the lab in a browser: double-click [the playground](reports/playground.html). It has Python
inside, and needs no network.
"""

ON_PATH = 'export PATH="$PWD:$PATH"'
SET_UP = {
    "windows": '$env:Path = "$PWD;$env:Path"    # in PowerShell',
    # macOS refuses a downloaded program that is not signed.
    "macos": f"xattr -c dicesum\n{ON_PATH}",
}


def output_of(*command: str | Path) -> str:
    try:
        return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"pack: cannot run {command[0]}: {error}")


def build() -> Path:
    """Builds the command, and returns where cargo put it."""
    options = ["--release", "--locked", "-p", "dicesum-cli"]
    if sys.platform == "win32":
        # Otherwise it needs Microsoft's C runtime, which a student's computer may lack.
        options += ["--config", "build.rustflags=['-Ctarget-feature=+crt-static']"]
    messages = output_of("cargo", "build", *options, "--message-format=json-render-diagnostics")
    built = (json.loads(line).get("executable") for line in messages.splitlines())
    return Path(next(filter(None, built)))


def handout_files() -> list[str]:
    """What git would keep. It ignores what doing the lab leaves, such as mended programs."""
    options = ["-z", "--cached", "--others", "--exclude-standard"]
    names = output_of("git", "ls-files", *options, "--", *HANDOUT).split("\0")
    if missing := [place for place in HANDOUT if not (ROOT / place).exists()]:
        sys.exit(f"pack: the handout lacks {', '.join(missing)}")
    return [name for name in names if (ROOT / name).is_file()]


def pack(program: Path, out: Path) -> str:
    version = re.findall(r'^version = "(.*)"', (ROOT / "Cargo.toml").read_text("utf-8"), re.M)[0]
    system, machine = platform.system().lower().replace("darwin", "macos"), platform.machine()
    if program.suffix == ".exe" and system != "windows":
        # .ci/windows built it.
        system, machine = "windows", "amd64"
    name = f"dicesum-{version}-{system}-{machine}".lower()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        for file in handout_files():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / file, folder / file)
        (folder / "reports").mkdir()
        with_python = ROOT / "crates/playground/with_python.py"
        output_of(sys.executable, with_python, folder / "reports/playground.html")
        shutil.copy(program, folder / f"dicesum{program.suffix}")
        readme = README.format(name=name, set_up=SET_UP.get(system, ON_PATH))
        (folder / "README.md").write_text(readme, "utf-8")
        # Not every unzipper keeps a program's permission to run.
        kind = "zip" if system == "windows" else "gztar"
        return shutil.make_archive(str(out / name), kind, scratch, name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, help="a dicesum to pack, rather than build one")
    parser.add_argument(
        "--out", type=Path, default=ROOT / "target/handout", help="the folder for the archive"
    )
    arguments = parser.parse_args()
    program = arguments.program.resolve() if arguments.program else build()
    try:
        print(pack(program, arguments.out.resolve()))
    except OSError as error:
        sys.exit(f"pack: {error}")


if __name__ == "__main__":
    main()
