"""Builds the playground: the engine, compiled to WebAssembly, and its page, as one file."""

import argparse
import base64
import gzip
import json
import os
import subprocess
import sys
from pathlib import Path
from string import Template

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "crates/playground/page"
REPORT = ROOT / "crates/report/templates"
TARGET = "wasm32-unknown-unknown"
MOST_BYTES = 2_000_000

STYLES = [REPORT / "page.css", PAGE / "playground.css"]
OWN_SCRIPTS = ["engine", "sandbox", "show", "race", "drafts", "turn", "ask", "start"]
SCRIPTS = [REPORT / "page.js", *(PAGE / f"{name}.js" for name in OWN_SCRIPTS)]
EXAMPLES = {
    "Your own, from a starter": "starter.js",
    "To mend: two rows": "two-rows.js",
    "To mend: counts": "counts.js",
    "To mend: divide last": "divide-last.js",
}


def compile_engine() -> bytes:
    # A panic's message names its source file, and the page should not name the builder's folders.
    cargo_home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    sources = [cargo_home, *sorted(cargo_home.glob("registry/src/*"))]
    flags = [f"--remap-path-prefix={source}=cargo" for source in sources]
    # A folder of its own, so that the toolchain for this never makes the usual one rebuild.
    folder = ROOT / "target/playground-build"
    command = ["cargo", "rustc", "--locked", "-p", "dicesum-playground", "--crate-type=cdylib"]
    command += [f"--target={TARGET}", "--profile=playground", f"--target-dir={folder}"]
    command += ["--config", f"target.{TARGET}.rustflags={json.dumps(flags)}"]
    if subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(f"The build failed. If it lacks the target, run: rustup target add {TARGET}")
    return (folder / TARGET / "playground/dicesum_playground.wasm").read_bytes()


def text_of(*paths: Path) -> str:
    return "\n".join(path.read_text("utf-8") for path in paths)


def page(engine: bytes) -> bytes:
    examples = {name: text_of(PAGE / "examples" / file) for name, file in EXAMPLES.items()}
    html = Template(text_of(PAGE / "index.html")).substitute(
        styles=text_of(*STYLES),
        examples=json.dumps(examples).replace("<", "\\u003c"),
        worker=text_of(PAGE / "worker.js"),
        module=base64.b64encode(gzip.compress(engine, mtime=0)).decode(),
        scripts=text_of(*SCRIPTS),
    )
    return html.encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, nargs="?", default=ROOT / "reports/playground.html")
    out: Path = parser.parse_args().out
    try:
        html = page(compile_engine())
        if len(html) >= MOST_BYTES:
            sys.exit(f"The page has {len(html):,} bytes, and must stay under {MOST_BYTES:,}.")
        out.write_bytes(html)
    except OSError as error:
        sys.exit(f"The build failed: {error}")
    print(f"{out}: {len(html):,} bytes")


if __name__ == "__main__":
    main()
