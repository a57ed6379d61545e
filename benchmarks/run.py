"""Rerun benchmarks, put their tables into docs/performance.md, and redraw its chart.

    uv run --project benchmarks python benchmarks/run.py [PREFIX ...]

`models` selects the estimators' scripts. With no prefix, all run, in about half an hour.
"""

import re
import subprocess
import sys

from harness import ROOT
from matplotlib.ticker import NullLocator

from lousa import plot

PAGE = ROOT / "docs" / "performance.md"
# The page names a script, with its arguments, above the tables that it prints.
TABLES = re.compile(r"(<!-- benchmarks/(.+?) -->\n).*?(<!-- end -->)", re.DOTALL)
WITH_A_TARGET = re.compile(
    r"^\| ([^|]+?) +\|(?:[^|]+\|){3} ([\d.]+)x +\| ([\d.]+)x +\|", re.MULTILINE
)


def rerun(match: re.Match[str]) -> str:
    opening, command, closing = match.groups()
    if not command.startswith(tuple(sys.argv[1:]) or ""):
        return match[0]
    script, *words = command.split()
    call = [sys.executable, ROOT / "benchmarks" / script, *words]
    tables = subprocess.run(call, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    print(tables, flush=True)
    return f"{opening}{tables.rstrip()}\n{closing}"


def draw_chart(page: str) -> None:
    rows = [
        (f"k-NN {work}" if "neighbors" in table[2] else work, float(ratio), float(goal))
        for table in TABLES.finditer(page)
        if table[2].startswith("models")
        for work, ratio, goal in WITH_A_TARGET.findall(table[0])
    ]
    figure, (ax,) = plot.new_figure(size=(9, 1 + 0.23 * len(rows)))
    for place, (_, ratio, goal) in enumerate(rows):
        ax.barh(
            place, ratio - 0.4, left=0.4, ec="#0072B2", fc="#0072B2" if ratio >= goal else "white"
        )
        ax.annotate(
            f"{ratio:g}x", (max(ratio, goal), place), (5, -3), textcoords="offset points", size=8
        )
    ax.plot(
        [goal for *_, goal in rows], range(len(rows)), "k|", markersize=11, mew=2, label="target"
    )
    ax.barh(0, 0, left=1, fc="white", ec="#0072B2", label="short of it")
    ax.axvline(1, color="0.5", linewidth=0.8)
    ax.set(xscale="log", xlabel="the fastest peer's time over lousa's", ylim=(len(rows), -1))
    ax.set_xticks(ticks := [0.5, 1, 2, 5, 10, 20, 50], [f"{tick:g}x" for tick in ticks])
    ax.xaxis.set_minor_locator(NullLocator())
    ax.set_yticks(range(len(rows)), [work for work, *_ in rows], size=8)
    plot.legend(ax, loc="lower right")
    plot.save(figure, PAGE.with_name("speed.png"))


if __name__ == "__main__":
    page = TABLES.sub(rerun, PAGE.read_text("utf-8"))
    PAGE.write_text(page, "utf-8")
    draw_chart(page)
