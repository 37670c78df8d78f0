"""Opens the calculator's CSV in LibreOffice, and checks that no cell is or looks like a formula.

Usage: python3 .ci/spreadsheet.py DICESUM
"""

import csv
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

REQUESTS = (
    "-3d6 --columns pool,total,ways,probability,at-least",
    "-3d6 --summary",
    "-3d6 --summary --columns fraction",
    "-d100 --summary",
    "'d{-9,-5}' --versus -4dF-2 --summary",
    "-d6 --at-least -5 --at-most -3 --columns total,probability",
    "-d6 --at-least -5 --columns total,pool,probability",
    "-d6 --at-most -3 --columns total,probability",
    "-d6 --quantile 5% --columns pool,total",
    "-d6 --versus -2d4 --versus '-d{1,3}'",
    "-d6 --versus -2d4 --columns total,probability,at-least",
    "40d6 --algorithm fft --numbers float",
)

# Commas, double quotes and UTF-8; the last option has it work out formulas.
CSV_FILTER = "CSV:44,34,76,1,,1033,false,false,false,false,false,0,true"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


def faults(sheet: Path) -> list[str]:
    """LibreOffice's formulas, and the text that Excel would take for one."""
    found = []
    for cell in ElementTree.parse(sheet).iter(f"{TABLE}table-cell"):
        text = "".join(cell.itertext()).strip()
        is_number = cell.get(f"{OFFICE}value-type") == "float"
        if cell.get(f"{TABLE}formula") or (text.startswith(tuple("=+-@")) and not is_number):
            found.append(cell.get(f"{TABLE}formula") or text)
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for index, request in enumerate(REQUESTS):
            command = [sys.argv[1], *shlex.split(request), "--format", "csv"]
            output = subprocess.run(command, capture_output=True, check=True).stdout
            (folder / f"{index}.csv").write_bytes(output)
        with (folder / "control.csv").open("w", newline="") as control:
            csv.writer(control).writerow(["=1+1", "-11 -10", "-11"])

        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        convert = ["--headless", f"--infilter={CSV_FILTER}", "--convert-to", "fods"]
        files = sorted(file.name for file in folder.glob("*.csv"))
        subprocess.run(
            ["soffice", profile, *convert, *files], cwd=folder, capture_output=True, check=True
        )

        if len(found := faults(folder / "control.fods")) != 2:
            sys.exit(f"The control has two formulas, but these were found: {found}")
        for index, request in enumerate(REQUESTS):
            if found := faults(folder / f"{index}.fods"):
                sys.exit(f"dicesum {request} wrote {found}")
    print(f"LibreOffice found no formula in {len(REQUESTS)} files")


if __name__ == "__main__":
    main()
