"""Floating-point linear algebra. `textbook` has the same decompositions, written to be read."""

from lousa.linalg import elimination, textbook
from lousa.linalg.distances import METRICS, norm, pairwise_distances
from lousa.linalg.factors import LU, QR, SVD, Cholesky, Eigen, Polar
from lousa.linalg.lapack import cholesky, condition, eigh, low_rank, polar, qr, solve, svd
from lousa.linalg.scaling import ZScores, zscores
from lousa.linalg.subspaces import (
    column_space,
    least_squares,
    null_space,
    projector,
    pseudoinverse,
    rank,
)
from lousa.linalg.textbook import lu

__all__ = [
    "LU",
    "METRICS",
    "QR",
    "SVD",
    "Cholesky",
    "Eigen",
    "Polar",
    "ZScores",
    "cholesky",
    "column_space",
    "condition",
    "eigh",
    "elimination",
    "least_squares",
    "low_rank",
    "lu",
    "norm",
    "null_space",
    "pairwise_distances",
    "polar",
    "projector",
    "pseudoinverse",
    "qr",
    "rank",
    "solve",
    "svd",
    "textbook",
    "zscores",
]
