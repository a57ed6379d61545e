"""Question 1: three norms, the scale of the features, and k nearest neighbours."""

import math
from fractions import Fraction

import numpy as np

from lousa import exact, explain, linalg
from lousa.arrays import Matrix
from lousa.course.flats import require_both_classes, require_varying_features
from lousa.course.givens import Givens
from lousa.course.notation import notation
from lousa.course.solution import ROUNDING, Solution, floats, size
from lousa.models import KNeighborsClassifier, KNeighborsRegressor

NORMS = {"l1": "L1", "l2": "L2", "linf": "L∞"}
STYLE = notation("xq", decimals=True)
DIAGONAL = 1 / exact.sqrt(2)
UNIT_VECTORS = np.array([[1, 0], [DIAGONAL, DIAGONAL], [0, 1]]) * Fraction(1)


def solve(givens: Givens) -> Solution:
    require_both_classes(givens)
    require_varying_features(givens)
    sheet = Solution("q1", "Questão 1: normas, escala e k-NN")
    _distances(sheet, givens)
    _scale(sheet, givens)
    _cosine(sheet)
    for item, k, key in (("Q1.B.1", 1, "1"), ("Q1.B.1", 3, "3"), ("Q1.B.2", givens.samples, "6")):
        sheet.item = item
        _predictions(sheet, givens, k, key)
    return sheet


def _distances(sheet: Solution, givens: Givens) -> None:
    sheet.item = "Q1.A.1"
    shown = sheet.derive("distances", explain.distances(givens.features, givens.query, **STYLE))
    X, query = floats(givens.features), floats(givens.query)
    rounding = ROUNDING * max(size(X), size(query))
    for metric, name in NORMS.items():
        distances = sheet.record(f"dist_{metric}", f"distâncias {name}", shown[metric])
        order = sheet.record(
            f"order_{metric}", f"vizinhos por {name}", np.array(shown[f"order_{metric}"]) + 1
        )
        vectorised = linalg.pairwise_distances([query], X, metric)[0]
        sheet.agree(f"{name}: distâncias exatas = vetorizadas", vectorised, distances, rounding)
        sheet.agree(
            f"{name}: ordem exata = ordem numérica",
            vectorised[order - 1],
            np.sort(vectorised),
            rounding,
        )


def _scale(sheet: Solution, givens: Givens) -> None:
    sheet.item = "Q1.A.2"
    offsets = givens.features - givens.query
    squares = (offsets**2).sum(axis=0)
    sheet.record(
        "age_share",
        "parte da idade na soma das distâncias², em %",
        float(100 * squares[1] / squares.sum()),
    )
    by_age = np.argsort(np.abs(offsets[:, 1]), kind="stable") + 1
    sheet.record("order_age", "vizinhos só pela idade", by_age)
    X, scores = floats(givens.features), linalg.zscores(floats(givens.features))
    sheet.record("deviations", "desvios-padrão de área e idade", scores.deviation)
    distances = linalg.pairwise_distances(scores([floats(givens.query)]), scores(X))[0]
    sheet.record("dist_l2_zscore", "distâncias L2 após os z-scores", distances)
    variances = ((givens.features - givens.features.mean(axis=0)) ** 2).mean(axis=0)
    weighted = (offsets**2 / variances).sum(axis=1)
    rounding = ROUNDING * (size(X / scores.deviation) + size(distances))
    sheet.agree(
        "z-scores = distância ponderada por 1/sⱼ²", distances, np.sqrt(floats(weighted)), rounding
    )
    order = sheet.record(
        "order_l2_zscore", "vizinhos após os z-scores", np.argsort(weighted, kind="stable") + 1
    )
    sheet.record(
        "class_k1_zscore", "classe por 1-NN após os z-scores", int(givens.classes[order[0] - 1])
    )


def _cosine(sheet: Solution) -> None:
    sheet.item = "Q1.A.3"
    u, v, w = UNIT_VECTORS
    legs = sheet.record(
        "cosine_legs", "cosseno: d(u, v) e d(v, w), a 45°", np.array([1 - u @ v, 1 - v @ w])
    )
    detour = sheet.record("cosine_detour", "d(u, v) + d(v, w)", legs.sum())
    direct = sheet.record("cosine_direct", "d(u, w), a 90°", 1 - u @ w)
    table = linalg.pairwise_distances(floats(UNIT_VECTORS), metric="cosine")
    sheet.agree("dissimilaridades exatas = numéricas", table[[0, 1, 0], [1, 2, 2]], [*legs, direct])
    sheet.exceeds("d(u, w) > d(u, v) + d(v, w): não é métrica", direct, detour)


def _predictions(sheet: Solution, givens: Givens, k: int, key: str) -> None:
    classes = givens.classes.astype(int)
    derivation = explain.distances(
        givens.features, givens.query, k=k, labels=classes, targets=givens.prices, **STYLE
    )
    shown = sheet.derive(f"k{key}", derivation)
    label = sheet.record(f"class_k{key}", f"classe por {k}-NN", int(shown["label"]))
    price = sheet.record(f"price_k{key}", f"preço por {k}-NN", shown["mean"])
    *X, query = _whole_numbers(np.vstack([givens.features, givens.query]))
    sheet.agree(
        f"k = {k}: voto exato = classificador",
        KNeighborsClassifier(k).fit(X, classes).predict([query]),
        label,
        0,
    )
    regressor = KNeighborsRegressor(k).fit(X, floats(givens.prices))
    sheet.agree(
        f"k = {k}: média exata = regressor",
        regressor.predict([query]),
        price,
        ROUNDING * size(givens.prices),
    )


def _whole_numbers(points: Matrix) -> Matrix:
    """The points in a unit that makes them whole, so that an exact tie stays one in floats."""
    return floats(points * math.lcm(*(entry.denominator for entry in points.flat)))
