"""NIST's nonlinear regression sets, as sums of squares with exact gradients."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from harness import DATA
from numpy import arctan, cos, exp, pi, sin


def _gauss(b, x):
    peaks = b[2] * exp(-(((x - b[3]) / b[4]) ** 2)) + b[5] * exp(-(((x - b[6]) / b[7]) ** 2))
    return b[0] * exp(-b[1] * x) + peaks


def _cubics(b, x):
    return (b[0] + x * (b[1] + x * (b[2] + x * b[3]))) / (1 + x * (b[4] + x * (b[5] + x * b[6])))


def _enso(b, x):
    waves = ((12, b[1], b[2]), (b[3], b[4], b[5]), (b[6], b[7], b[8]))
    return b[0] + sum(c * cos(2 * pi * x / T) + s * sin(2 * pi * x / T) for T, c, s in waves)


# By the start of the set's name.
MODELS = {
    "Bennett5": lambda b, x: b[0] * (b[1] + x) ** (-1 / b[2]),
    "BoxBOD": lambda b, x: b[0] * (1 - exp(-b[1] * x)),
    "Chwirut": lambda b, x: exp(-b[0] * x) / (b[1] + b[2] * x),
    "DanWood": lambda b, x: b[0] * x ** b[1],
    "Eckerle4": lambda b, x: b[0] / b[1] * exp(-0.5 * ((x - b[2]) / b[1]) ** 2),
    "ENSO": _enso,
    "Gauss": _gauss,
    "Hahn1": _cubics,
    "Kirby2": lambda b, x: (b[0] + x * (b[1] + x * b[2])) / (1 + x * (b[3] + x * b[4])),
    "Lanczos": lambda b, x: b[0] * exp(-b[1] * x) + b[2] * exp(-b[3] * x) + b[4] * exp(-b[5] * x),
    "MGH09": lambda b, x: b[0] * x * (x + b[1]) / (x * (x + b[2]) + b[3]),
    "MGH10": lambda b, x: b[0] * exp(b[1] / (x + b[2])),
    "MGH17": lambda b, x: b[0] + b[1] * exp(-x * b[3]) + b[2] * exp(-x * b[4]),
    "Misra1a": lambda b, x: b[0] * (1 - exp(-b[1] * x)),
    "Misra1b": lambda b, x: b[0] * (1 - (1 + b[1] * x / 2) ** -2),
    "Misra1c": lambda b, x: b[0] * (1 - (1 + 2 * b[1] * x) ** -0.5),
    "Misra1d": lambda b, x: b[0] * b[1] * x / (1 + b[1] * x),
    "Nelson": lambda b, x: b[0] - b[1] * x[0] * exp(-b[2] * x[1]),
    "Rat42": lambda b, x: b[0] / (1 + exp(b[1] - b[2] * x)),
    "Rat43": lambda b, x: b[0] / (1 + exp(b[1] - b[2] * x)) ** (1 / b[3]),
    "Roszman1": lambda b, x: b[0] - b[1] * x - arctan(b[2] / (x - b[3])) / pi,
    "Thurber": _cubics,
}


@dataclass(frozen=True)
class Regression:
    name: str
    model: Callable
    x: np.ndarray
    y: np.ndarray
    starts: np.ndarray
    certified: np.ndarray

    def value(self, b):
        residual = self.model(b, self.x) - self.y
        return residual @ residual

    def gradient(self, b):
        """By a complex step, which is exact to rounding."""
        h = 1e-30 * np.maximum(np.abs(b), 1e-30)
        stepped = (b[:, None] + 1j * np.diag(h))[:, :, None]
        jacobian = self.model(stepped, self.x).imag / h[:, None]
        return 2 * jacobian @ (self.model(b, self.x) - self.y)

    def digits(self, b) -> float:
        """The correct digits of the worst parameter."""
        error = np.max(np.abs(b / self.certified - 1))
        return float(np.clip(-np.log10(error + 1e-11), 0, 11)) if np.isfinite(error) else 0.0


def read(path: Path) -> Regression:
    text = path.read_text()
    parameters = np.array([row.split() for row in re.findall(r"^ +b\d+ =(.*)", text, re.M)], float)
    y, *x = np.loadtxt(text.rpartition("Data:")[2].splitlines()[1:]).T
    model = next(model for name, model in MODELS.items() if path.stem.startswith(name))
    y = np.log(y) if path.stem == "Nelson" else y
    return Regression(path.stem, model, np.squeeze(x), y, parameters.T[:2], parameters[:, 2])


def regressions() -> list[Regression]:
    return [read(path) for path in sorted((DATA / "nist-nonlinear").glob("*.dat"))]
