"""The topic `distances`: three norms, the ranking under each, and k nearest neighbours."""

import re
from collections import Counter
from typing import Any, Unpack

import numpy as np

from lousa.arrays import Matrix, Vector
from lousa.errors import ShapeError
from lousa.exact import Formula, Grid, Ratio, joined, product, sqrt, table
from lousa.exact.vectors import array_of
from lousa.explain.board import Board, Style
from lousa.explain.derivation import Derivation
from lousa.explain.messages.fitting import Says
from lousa.explain.messages.givens import Says as Givens
from lousa.explain.reduction import indexed
from lousa.validation import one_of

_INDEX = {"l1": "1", "l2": "2", "linf": "∞"}


def distances(
    points: Any,
    query: Any,
    *,
    k: int = 1,
    labels: Any = None,
    targets: Any = None,
    metric: str = "l2",
    **style: Unpack[Style],
) -> Derivation:
    """Distances from a query to each row under three norms, their rankings, and k-NN."""
    board = Board(Says.distances(), style)
    X = board.matrix(points, "points")
    q = board.vector(query, "query", size=X.shape[1])
    k, metric = board.count(k, "k", 1, len(X)), one_of(metric, "metric", _INDEX)
    labels = None if labels is None else _as_labels(labels, len(X))
    targets = None if targets is None else board.vector(targets, "targets", size=len(X))

    differences = X - q
    rows = zip(range(1, len(X) + 1), X, differences, strict=True)
    header = [Formula("i"), Formula("x_i"), Formula("x_i − q")]
    if X.shape[1] <= 4:
        board.step(Says.differences(query=q), table(header, list(rows)))
    else:
        board.step(Says.differences(query=q), Formula("X = {}; X − 1qᵀ = {}", X, differences))
    found, squares = _show_norms(board, differences)
    # Squares are exact even where their roots are not.
    keys = found | {"l2": squares}
    orders = {name: sorted(range(len(X)), key=key.__getitem__) for name, key in keys.items()}
    _show_ranking(board, found, keys, orders)

    neighbors = _show_neighbors(board, keys[metric], orders[metric], k, metric)
    result = found | {f"order_{name}": order for name, order in orders.items()}
    label = None if labels is None else _show_vote(board, [labels[i] for i in neighbors])
    mean = None if targets is None else _show_mean(board, targets[neighbors])

    triples = zip(found["linf"], squares, found["l1"], strict=True)
    board.confirm(Formula("d_∞ ≤ d_2 ≤ d_1"), all(a * a <= s <= b * b for a, s, b in triples))
    expanded = [product(x, x) - 2 * product(x, q) + product(q, q) for x in X]
    board.check("d_2(x_i, q)² = ‖x_i‖² − 2x_iᵀq + ‖q‖²", squares, array_of(expanded))
    return board.finish(result | {"neighbors": neighbors, "label": label, "mean": mean})


def _as_labels(labels: Any, size: int) -> list[Any]:
    if isinstance(labels, str):
        labels = re.split(
            r"\s*[,;\n]\s*" if re.search("[,;\n]", labels) else r"\s+", labels.strip()
        )
    found: list[Any] = np.array(labels, object).ravel().tolist()
    if len(found) != size:
        raise ShapeError(Givens.wrong_length(name="labels", found=len(found), size=size))
    return found


def _show_norms(board: Board, differences: Matrix) -> tuple[dict[str, Vector], Vector]:
    """The distances under each norm, and the squares of the Euclidean ones."""
    sizes = np.abs(differences)
    squares = array_of(product(row, row) for row in sizes)
    found = {"l1": sizes.sum(axis=1), "l2": array_of(map(sqrt, squares)), "linf": sizes.max(axis=1)}
    work = {
        "l1": [joined(" + ", row, "f") for row in sizes],
        "l2": [_root_of_sum(row, square) for row, square in zip(sizes, squares, strict=True)],
        "linf": [Formula("max{:row}", row) for row in sizes],
    }
    if sizes.shape[1] == 1:
        work = {name: [Formula("|{}|", x) for x in differences.flat] for name in work}
    for name, says in ("l1", Says.l1), ("l2", Says.l2), ("linf", Says.linf):
        board.part(name)
        template = f"d_{_INDEX[name]}(x_{{}}, q) = {{}} = {{:~}}"
        lines = zip(range(1, len(sizes) + 1), work[name], found[name], strict=True)
        board.step(says(), *[Formula(template, *line) for line in lines])
    return found, squares


def _root_of_sum(sizes: Vector, square: Any) -> Formula:
    if len(sizes) > 4:
        return Formula("{:root}", square)
    return Formula("{:root}", joined(" + ", [Formula("{:p}²", size) for size in sizes]))


def _show_ranking(
    board: Board, found: dict[str, Vector], keys: dict[str, Vector], orders: dict[str, list[int]]
) -> None:
    board.part("ranking")
    header: list[Any] = [Says.place()]
    cells: list[Any] = [range(1, len(keys["l1"]) + 1)]
    for name, order in orders.items():
        header += ["", Formula(f"d_{_INDEX[name]}")]
        cells += [indexed("x", order), [Formula("{:~}", d) for d in found[name][order]]]
    ties = any(len(set(key)) < len(key) for key in keys.values())
    grid = Grid([header, *zip(*cells, strict=True)], bars=(1, 3, 5), rules=(1,), brackets="")
    board.step((Says.ranking_with_ties if ties else Says.ranking)(), grid)


def _show_neighbors(board: Board, keys: Vector, order: list[int], k: int, metric: str) -> list[int]:
    board.part("neighbors")
    norm, points = Formula(f"L_{_INDEX[metric]}"), indexed("x", order)
    board.step((Says.nearest if k == 1 else Says.neighbors)(k=k, norm=norm, points=points[:k]))
    if k < len(order) and keys[order[k]] == keys[order[k - 1]]:
        board.step(Says.tie_at_the_edge(out=points[k], kept=points[k - 1]))
    return order[:k]


def _show_vote(board: Board, labels: list[Any]) -> Any:
    """`labels` come nearest first, which is also how Counter orders equal counts."""
    board.part("vote")
    votes = Counter(labels).most_common()
    winner, tied = votes[0][0], len(votes) > 1 and votes[0][1] == votes[1][1]
    if len(labels) == 1:
        board.step(Says.own_class(label=str(winner)))
    else:
        tally = table([Says.label(), Says.votes()], [(str(label), n) for label, n in votes])
        board.step((Says.tied_vote if tied else Says.majority)(label=str(winner)), tally)
    return winner


def _show_mean(board: Board, targets: Vector) -> Any:
    board.part("mean")
    mean = targets.sum() / len(targets)
    if len(targets) == 1:
        board.step(Says.own_target(), Formula("ŷ = {:~}", mean))
    else:
        total = joined(" + ", targets, "f")
        quotient = (
            Ratio(total, len(targets))
            if len(targets) <= 6
            else Formula("({})/{}", total, len(targets))
        )
        board.step(Says.mean(), Formula("ŷ = {} = {:~}", quotient, mean))
    return mean
