"""Builds the playground: the engine, compiled to WebAssembly, and its page, as one file."""

import argparse
import hashlib
import html
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

from packages import HERE, MODULES, PYTHON_FILES, ROOT, install, packed

PAGE = HERE / "page"
REPORT = ROOT / "crates/report/templates"
TARGET = "wasm32-unknown-unknown"
MOST_BYTES = 2_000_000

# Where a page without Python gets it: Pyodide's usual host, which serves the npm package's files.
PYTHON_HOST = "https://cdn.jsdelivr.net"

STYLES = [REPORT / "page.css", PAGE / "playground.css"]
OWN_SCRIPTS = ["engine", "sandbox", "show", "race", "ask", "start"]
SCRIPTS = [REPORT / "page.js", *(PAGE / f"{name}.js" for name in OWN_SCRIPTS)]

# Drafts are stored under these names.
EXAMPLES = {
    "Your own, from a starter": "starter",
    "To mend: two rows": "two-rows",
    "To mend: counts": "counts",
    "To mend: divide last": "divide-last",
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


def as_json(value: object) -> str:
    return json.dumps(value).replace("<", "\\u003c")


def bundle(folder: str) -> tuple[str, set[str]]:
    """The modules in `folder` as one script, which defines `exported`, and the packages in it."""
    with tempfile.TemporaryDirectory() as scratch:
        script, contents = Path(scratch, "script.js"), Path(scratch, "contents.json")
        driver = shutil.copy(ROOT / "crates/check/drivers/javascript.js", Path(scratch, "it.txt"))
        command = [f"{MODULES}/.bin/esbuild", f"{PAGE}/{folder}/index.js", "--bundle", "--minify"]
        command += ["--global-name=exported", "--loader:.py=text", "--log-level=warning"]
        command += [f"--alias:driver:javascript={driver}"]
        subprocess.run([*command, f"--outfile={script}", f"--metafile={contents}"], check=True)
        inputs = " ".join(json.loads(text_of(contents))["inputs"])
        names = re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)", inputs)
        return packed(script.read_bytes()), set(names)


def licences(names: set[str]) -> str:
    """Each different licence, under the packages that have it."""
    holders: dict[str, list[str]] = {}
    for name in sorted(names):
        holders.setdefault(text_of(*(MODULES / name).glob("LICENSE*")).strip(), []).append(name)
    return "\n\n".join(f"{', '.join(names)}:\n\n{text}" for text, names in holders.items())


def python_files(version: str) -> object:
    files = {name: (MODULES / "pyodide" / name).read_bytes() for name in PYTHON_FILES}
    return {
        "address": f"{PYTHON_HOST}/npm/pyodide@{version}/",
        "files": [
            {"name": name, "size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
            for name, data in files.items()
        ],
    }


def page(engine: bytes) -> bytes:
    install()
    lab = json.loads(subprocess.check_output(["node", HERE / "lab.mjs"]))
    examples = [
        {
            "name": name,
            "group": "In JavaScript",
            "file": file,
            "code": text_of(PAGE / f"examples/{file}.js"),
            "settings": {"language": "javascript"},
        }
        for name, file in EXAMPLES.items()
    ]
    (turn, turn_packages), (runner, runner_packages) = bundle("turn"), bundle("run")
    pyodide = json.loads(text_of(MODULES / "pyodide/package.json"))["version"]
    text = Template(text_of(PAGE / "index.html")).substitute(
        styles=text_of(*STYLES),
        lab=lab["html"],
        programs=as_json(lab["programs"] + examples),
        pyodide=pyodide,
        python_host=PYTHON_HOST,
        python_files=as_json(python_files(pyodide)),
        licences=html.escape(licences(turn_packages | runner_packages)),
        worker=text_of(PAGE / "worker.js"),
        module=packed(engine),
        turn=turn,
        runner=runner,
        scripts=text_of(*SCRIPTS),
    )
    return text.encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, nargs="?", default=ROOT / "reports/playground.html")
    out: Path = parser.parse_args().out
    try:
        built = page(compile_engine())
        if len(built) >= MOST_BYTES:
            sys.exit(f"The page has {len(built):,} bytes, and must stay under {MOST_BYTES:,}.")
        out.write_bytes(built)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The build failed: {error}")
    print(f"{out}: {len(built):,} bytes")


if __name__ == "__main__":
    main()
