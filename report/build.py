"""Build both PDFs and their HTML versions: `uv run python report/build.py`.

The PDFs are copied beside this file; the HTML stays in `_build/`.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
VOLUMES = ("relatorio", "complemento")
# LaTeX and Quarto carry on after each of these, and leave a wrong page.
LATEX_FAULTS = (
    r"Missing character.*|Overfull \\[hv]box.*|.*undefined references.*|.*multiply defined.*"
)
QUARTO_FAULTS = r".*Unable to resolve crossref.*"


def main() -> int:
    quarto = shutil.which("quarto")
    if quarto is None:
        print("Quarto is not installed; docs/course.md says how to get it.", file=sys.stderr)
        return 2
    # A fixed date in the PDFs keeps their bytes the same until their content changes.
    settings = {"QUARTO_PYTHON": sys.executable, "SOURCE_DATE_EPOCH": "0"}
    render = subprocess.run(
        [quarto, "render", HERE],
        env=os.environ | settings,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    if render.returncode:
        print(render.stderr, file=sys.stderr)
        return 1
    faults = re.findall(QUARTO_FAULTS, render.stderr)
    for volume in VOLUMES:
        log = (HERE / f"{volume}.log").read_text("utf-8", errors="replace")
        faults += [f"{volume}.log: {fault}" for fault in re.findall(LATEX_FAULTS, log)]
    if faults:
        print("\n".join(faults), file=sys.stderr)
        return 1
    for volume in VOLUMES:
        print(shutil.copy(HERE / "_build" / f"{volume}.pdf", HERE))
    return 0


if __name__ == "__main__":
    sys.exit(main())
