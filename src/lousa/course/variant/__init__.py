"""Fresh assignments: new givens with tidy answers, their statement, and the worked key."""

from pathlib import Path

from lousa.course.variant.documents import answer_key, statement
from lousa.course.variant.generate import variant_givens
from lousa.errors import InputError

__all__ = ["answer_key", "statement", "variant_givens", "write_variant"]


def write_variant(seed: int, folder: Path) -> list[Path]:
    """Write `assignment.toml`, `statement.qmd` and `key.qmd`. No other content is overwritten."""
    givens, title = variant_givens(seed), f"Variante {seed}"
    contents = {
        folder / "assignment.toml": f"# {title}\n\n{givens.to_toml()}",
        folder / "statement.qmd": statement(givens, title),
        folder / "key.qmd": answer_key(givens, title),
    }
    for path, content in contents.items():
        if path.exists() and path.read_bytes() != content.encode():
            raise InputError(f"{path} já existe, com outro conteúdo; use outra pasta, ou apague-o")
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        path.write_bytes(content.encode())
    return list(contents)
