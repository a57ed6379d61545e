from pathlib import Path

import nbclient
import nbformat
import pytest

NOTEBOOK = Path(__file__).parents[2] / "projeto_guia_algebra_otimizacao.ipynb"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # Jupyter's own.
def test_the_notebook_runs_from_top_to_bottom(tmp_path):
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    nbclient.execute(notebook, cwd=tmp_path, timeout=120)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 7
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
