"""The examples in the README and in docs/ run, and their commands print what the page shows."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def as_pattern(shown):
    """A line of three dots stands for any lines."""
    lines = shown.rstrip().splitlines()
    return "".join(
        r"(?:.*\n)*" if line == "..." else re.escape(line.rstrip()) + r" *\n" for line in lines
    )


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_examples(page, lousa_cli, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(block, page.name, "exec"), namespace)
            capsys.readouterr()
            continue
        for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
            command, _, shown = example.partition("\n")
            program, *words = shlex.split(command.removeprefix("uv run "), comments=True)
            assert program == "lousa"
            status, out, err = lousa_cli(*words)
            printed = (out + err).rstrip() + "\n"
            assert re.fullmatch(as_pattern(shown), printed) if shown.strip() else status == 0, (
                printed
            )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
