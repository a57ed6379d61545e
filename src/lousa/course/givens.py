"""The numbers that an assignment gives, as exact fractions, and the TOML file that holds them."""

import tomllib
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lousa.arrays import Array, Matrix, Vector
from lousa.errors import InputError, LimitError

FEWEST_SAMPLES, MOST_SAMPLES = 4, 200
LARGEST_NUMBER, MOST_DECIMALS = 10**9, 6
_MOST_BYTES = 1 << 20


class _Entry(NamedTuple):
    section: str
    key: str
    shape: tuple[int | None, ...]  # None stands for the number of samples.


_LAYOUT = {
    "features": _Entry("dataset", "features", (None, 2)),
    "prices": _Entry("dataset", "prices", (None,)),
    "classes": _Entry("dataset", "classes", (None,)),
    "query": _Entry("dataset", "query", (2,)),
    "A": _Entry("projection", "A", (3, 2)),
    "y_A": _Entry("projection", "y", (3,)),
    "B": _Entry("valley", "B", (3, 3)),
    "y_B": _Entry("valley", "y", (3,)),
}


class UnsuitableGivensError(InputError):
    """The givens are well formed, but a question makes no sense on them."""


@dataclass(frozen=True, eq=False)
class Givens:
    """The flats (area, age, price, class), the flat to value, and the systems A and B."""

    features: Matrix
    prices: Vector
    classes: Vector
    query: Vector
    A: Matrix
    y_A: Vector
    B: Matrix
    y_B: Vector

    @property
    def samples(self) -> int:
        return len(self.features)

    @property
    def are_original(self) -> bool:
        return self.to_toml() == original_givens().to_toml()

    def to_toml(self) -> str:
        sections: dict[str, list[str]] = {}
        for name, entry in _LAYOUT.items():
            line = f"{entry.key} = {_spelled(getattr(self, name).tolist())}"
            sections.setdefault(entry.section, []).append(line)
        return "\n".join(
            f"[{name}]\n" + "\n".join(lines) + "\n" for name, lines in sections.items()
        )


@cache
def original_givens() -> Givens:
    return read_givens(Path(__file__).with_name("assignment.toml"))


def read_givens(path: str | Path) -> Givens:
    """Read a givens file. A decimal means the fraction that it spells."""
    with Path(path).open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise LimitError(f"{path}: o arquivo de dados passa do limite de 1 MiB")
    try:
        return _parse(tomllib.loads(data.decode("utf-8-sig"), parse_float=Decimal))
    except UnicodeDecodeError:
        raise InputError(
            f"{path}: o arquivo não está em UTF-8; salve-o nessa codificação"
        ) from None
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: o arquivo não é TOML válido ({error})") from None


def _parse(document: dict[str, Any]) -> Givens:
    arrays: dict[str, Array] = {}
    for name, (section, key, shape) in _LAYOUT.items():
        table = document.get(section)
        if not isinstance(table, dict):
            raise InputError(f"falta a seção [{section}]")
        if key not in table:
            raise InputError(f"falta a chave {key} na seção [{section}]")
        samples = len(arrays["features"]) if arrays else _count_samples(table[key])
        sizes = [samples if size is None else size for size in shape]
        arrays[name] = np.array(_numbers(table[key], sizes, f"{section}.{key}"), dtype=object)
        arrays[name].flags.writeable = False
    _refuse_unknown_keys(document)
    if not set(arrays["classes"]) <= {0, 1}:
        raise InputError("dataset.classes só pode conter 0 e 1")
    return Givens(**arrays)


def _refuse_unknown_keys(document: dict[str, Any]) -> None:
    """A key that is never read would look as if it had an effect."""
    known = {(entry.section, entry.key) for entry in _LAYOUT.values()}
    for section, table in document.items():
        if section not in {section for section, _ in known}:
            raise InputError(f"{section} não faz parte do formato")
        for key in table:
            if (section, key) not in known:
                raise InputError(f"{section}.{key} não faz parte do formato")


def _count_samples(features: object) -> int:
    if not isinstance(features, list):
        raise InputError("dataset.features deve ser uma lista de pares [área, idade]")
    if not FEWEST_SAMPLES <= len(features) <= MOST_SAMPLES:
        raise LimitError(
            f"dataset.features deve ter de {FEWEST_SAMPLES} a {MOST_SAMPLES} amostras, "
            f"mas tem {len(features)}"
        )
    return len(features)


def _numbers(value: object, sizes: list[int], where: str) -> Any:
    if not sizes:
        return _number(value, where)
    if not isinstance(value, list):
        raise InputError(f"{where} deve ser uma lista de {sizes[0]} itens")
    if len(value) != sizes[0]:
        hint = " (o separador decimal é o ponto)" if len(value) > sizes[0] and not sizes[1:] else ""
        raise InputError(f"{where} deve ter {sizes[0]} itens, mas tem {len(value)}{hint}")
    part = "linha" if sizes[1:] else "item"
    return [_numbers(item, sizes[1:], f"{where}, {part} {i}") for i, item in enumerate(value, 1)]


def _number(value: object, where: str) -> Fraction:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise InputError(f"{where} deve ser um número, mas é {value!r}")
    number = Decimal(value)
    if not number.is_finite():
        raise InputError(f"{where} deve ser um número finito, mas é {value}")
    if number.copy_abs() > LARGEST_NUMBER or number != round(number, MOST_DECIMALS):
        raise LimitError(
            f"{where} passa do limite: no máximo 10⁹ em módulo, com {MOST_DECIMALS} casas decimais"
        )
    return Fraction(round(number, MOST_DECIMALS))


def _spelled(value: list[Any] | Fraction) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    return f"{Decimal(value.numerator) / value.denominator:f}"
