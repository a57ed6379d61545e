"""How good predictions are. A prediction is a number, or a row of class probabilities."""

import numpy as np

from lousa.arrays import Array, Vector

# One confident mistake must not make the mean infinite.
_LEAST_PROBABILITY = 1e-6


def known(predicted: Array) -> Array:
    is_known: Array = ~np.isnan(predicted if predicted.ndim == 1 else predicted[:, 0])
    return is_known


def squared_errors(y: Vector, predicted: Array) -> Vector:
    """For each row. Over probabilities, this is Brier's score."""
    if predicted.ndim == 1:
        return np.square(y - predicted)
    return np.asarray(np.square(predicted).sum(axis=1) - 2 * predicted[np.arange(len(y)), y] + 1)


def losses(y: Vector, predicted: Array) -> Vector:
    """For each row the squared error, or minus the log of the probability given to its class."""
    if predicted.ndim == 1:
        return squared_errors(y, predicted)
    return np.asarray(-np.log(np.maximum(predicted[np.arange(len(y)), y], _LEAST_PROBABILITY)))


def scores(y: Vector, predicted: Array) -> dict[str, float]:
    """Measures over the rows that have a prediction."""
    if not (is_known := known(predicted)).any():
        return {}
    if not is_known.all():
        y, predicted = y[is_known], predicted[is_known]
    if predicted.ndim == 1:
        unit = np.ptp(y) or 1.0  # Squares of huge or tiny values would leave the range.
        errors, spread = np.abs(y - predicted) / unit, np.var(y / unit)
        mean_square = np.mean(errors**2)
        r_squared = 1 - mean_square / spread if spread else np.nan
        return {
            "r_squared": r_squared,
            "rmse": mean_square**0.5 * unit,
            "mae": errors.mean() * unit,
        }
    measures = {"accuracy": np.mean(predicted.argmax(axis=1) == y)}
    if predicted.shape[1] == 2:
        measures["auc"] = auc(predicted[:, 1], y == 1)
    return {**measures, "log_loss": losses(y, predicted).mean()}


def auc(probability: Vector, happened: Array) -> float:
    """The chance that an event is ranked above a non-event, with ties counting half."""
    events, others = np.sort(probability[happened]), np.sort(probability[~happened])
    below = others.searchsorted(events, "left") + others.searchsorted(events, "right")
    return float(below.mean() / 2 / len(others)) if len(events) and len(others) else np.nan
