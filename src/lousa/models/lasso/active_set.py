"""Minimise ½‖b − Aᵀw‖² + Σⱼ λⱼ|wⱼ|, where b and the rows of A have length at most 1.

With the support and its signs fixed the objective is a quadratic, and one Newton step settles it.
Each round admits many columns whose correlation exceeds λ, and drops those whose sign comes out
wrong. Every round lowers the objective, so no support comes twice.
"""

from typing import NamedTuple, Self

import numpy as np

from lousa.arrays import EPSILON, Array, Matrix, Vector
from lousa.models.lasso.face import Face, without

NOISE = 32 * EPSILON  # In the correlation of a unit column with a residual.
_FEWEST_ADMITTED = 24
_ROUNDS_PER_COLUMN = 10


class Iterate(NamedTuple):
    """`w` holds the coefficients of the face's columns; `dual` is their residual, refined.

    `correlations` are those of all the columns with `dual`.
    """

    face: Face
    w: Vector
    dual: Vector
    correlations: Vector
    rounds: int = 0

    @classmethod
    def zero(cls, b: Vector) -> Self:
        return cls(Face.empty(len(b)), np.empty(0), b, np.empty(0))


def minimise(
    A: Matrix, b: Vector, penalties: Vector, start: Iterate, slack: float = 0.0
) -> Iterate:
    """It stops short when the columns that would enter are at most `slack` times those inside."""
    face, w, dual, correlations, _ = start
    if len(w):
        face, w, dual = _settle(face, w, np.sign(w), correlations, b, penalties)
    correlations = A.dot(dual)
    limits, rounds = penalties * (1 + NOISE) + NOISE, 0
    while rounds < _ROUNDS_PER_COLUMN * len(A):
        excess = np.abs(correlations) - limits
        excess[face.members] = 0
        (entering,) = (excess > 0).nonzero()
        if len(entering) <= slack * len(w):
            break
        room = max(_FEWEST_ADMITTED, min(len(w), (len(b) - len(w)) // 2))
        entering = entering[(-excess[entering]).argsort()[:room]]
        wider = face.joined(entering, A[entering])
        added = wider.members[len(w) :]
        signs = np.sign(np.concatenate([w, correlations[added]]))
        before = face
        w = np.concatenate([w, np.zeros(len(added))])
        face, w, dual = _settle(wider, w, signs, correlations, b, penalties)
        correlations, rounds = A.dot(dual), rounds + 1
        if len(w) == len(before.members) and (face.members == before.members).all():
            break  # Only rounding can send back every column that was admitted.
    return Iterate(face, w, dual, correlations, rounds)


def _settle(
    face: Face, w: Vector, signs: Vector, correlations: Vector, b: Vector, penalties: Vector
) -> tuple[Face, Vector, Vector]:
    """The minimum on a part of the face that keeps its signs, no higher than the start `w`."""
    pull = signs * penalties[face.members]
    descent = correlations[face.members] - pull
    target = w + face.solve(descent)
    if (target * signs <= 0).any():
        kept, W, target = _drop_together(face, w, signs, descent, target) or _drop_in_turn(
            face, w, signs, descent
        )
        face, signs, pull = Face(face.members[kept], face.A[kept], W), signs[kept], pull[kept]
    residual = b - target.dot(face.A)
    correction = face.solve(face.A.dot(residual) - pull)
    refined = target + correction
    return face, np.where(refined * signs > 0, refined, target), residual - correction.dot(face.A)


def _drop_together(
    face: Face, w: Vector, signs: Vector, descent: Vector, target: Vector
) -> tuple[Array, Matrix, Vector] | None:
    """Drop every wrong sign at once until none is left: quick, but None if it gains nothing."""
    kept, W, step = np.arange(len(w)), face.W, np.zeros(len(w))
    while (wrong := target * signs[kept] <= 0).any():
        step[kept[wrong]] = -w[kept[wrong]]
        kept, W = kept[~wrong], without(W, wrong)
        left = descent - face.A.dot(step.dot(face.A)) if step.any() else descent
        target = w[kept] + W.dot(left[kept]).dot(W)
    step[kept] = target - w[kept]
    moved = step.dot(face.A)
    return (kept, W, target) if descent.dot(step) > moved.dot(moved) / 2 else None


def _drop_in_turn(
    face: Face, w: Vector, signs: Vector, descent: Vector
) -> tuple[Array, Matrix, Vector]:
    """Lawson and Hanson's rule: go towards the minimum only as far as the first change of sign."""
    kept, W = np.arange(len(w)), face.W
    while True:
        step = W.dot(descent).dot(W)
        wrong = (w + step) * signs <= 0
        if not wrong.any():
            return kept, W, w + step
        share = np.divide(-w, step, out=np.where(wrong, 0.0, np.inf), where=wrong & (step != 0))
        t = share.min()
        stay = share > t
        w, descent = (w + t * step)[stay], (1 - t) * descent[stay]
        kept, signs, W = kept[stay], signs[stay], without(W, ~stay)
