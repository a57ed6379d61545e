"""All that scikit-learn expects of an estimator and that is not mathematics.

Nothing here imports it unless it is the caller. The odd wording of some errors is what its
`check_estimator` looks for.
"""

import sys
import warnings
from collections.abc import Sequence
from typing import Any

from lousa.errors import InputError, ShapeError

_NAMES_LISTED = 5


class NotFittedError(ValueError, AttributeError):
    """The estimator was used before `fit`. With scikit-learn loaded, its class is raised."""


class DataConversionWarning(UserWarning):
    """The input had another shape than expected, and was reshaped."""


class NotNumericError(InputError, TypeError):
    """An entry is neither a number nor the text of one."""


def _theirs[T: type](ours: T) -> T:
    """scikit-learn's class of the same name if it is loaded, so that its handlers catch it."""
    return getattr(sys.modules.get("sklearn.exceptions"), ours.__name__, ours)


def tags(kind: str | None, multi_output: bool, preserves: Sequence[str] | None) -> Any:
    from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags, TransformerTags

    return Tags(
        estimator_type=kind,
        target_tags=TargetTags(required=kind is not None, multi_output=multi_output),
        classifier_tags=ClassifierTags() if kind == "classifier" else None,
        regressor_tags=RegressorTags() if kind == "regressor" else None,
        transformer_tags=None if preserves is None else TransformerTags(list(preserves)),
    )


def configured_output() -> str:
    """What `sklearn.set_config(transform_output=...)` asks of every transformer."""
    sklearn = sys.modules.get("sklearn")
    return "default" if sklearn is None else str(sklearn.get_config()["transform_output"])


def not_fitted(estimator: str) -> Exception:
    return _theirs(NotFittedError)(f"This {estimator} is not fitted yet: call fit first")


def sparse(name: str) -> InputError:
    return InputError(f"{name} is sparse, and lousa takes dense data only: pass {name}.toarray()")


def complex_data(name: str) -> InputError:
    return InputError(f"Complex data not supported: {name} must hold real numbers")


def not_a_table(shape: tuple[int, ...]) -> InputError:
    return ShapeError(
        f"X must have rows and columns, but has shape {shape}. Reshape your data: "
        "X.reshape(-1, 1) is one column, and X.reshape(1, -1) is one row"
    )


def empty(shape: tuple[int, ...]) -> InputError:
    what = "feature(s)" if shape[0] else "sample(s)"
    return ShapeError(f"X has 0 {what} (shape={shape}) while a minimum of 1 is required.")


def no_target() -> InputError:
    return InputError("This estimator requires y to be passed, but the target y is None")


def not_labels(reason: str) -> InputError:
    return InputError(f"Unknown label type: {reason}")


def warn_column_vector() -> None:
    message = "A column-vector y was passed when a 1d array was expected; y.ravel() is used"
    warnings.warn(message, _theirs(DataConversionWarning), stacklevel=4)


def wrong_width(estimator: str, found: int, expected: int) -> InputError:
    return ShapeError(
        f"X has {found} features, but {estimator} is expecting {expected} features as input"
    )


def wrong_names(found: Sequence[str], expected: Sequence[str]) -> InputError:
    lines = ["The feature names should match those that were passed during fit."]
    for heading, names in (
        ("Feature names unseen at fit time:", sorted({*found} - {*expected})),
        ("Feature names seen at fit time, yet now missing:", sorted({*expected} - {*found})),
    ):
        if names:
            lines += [heading, *(f"- {name}" for name in names[:_NAMES_LISTED])]
            lines += ["- ..."] * (len(names) > _NAMES_LISTED)
    if len(lines) == 1:
        lines.append("Feature names must be in the same order as they were in fit.")
    return InputError("\n".join(lines) + "\n")


def wrong_input_features(found: int, expected: int) -> InputError:
    if found == expected:
        return InputError("input_features is not equal to feature_names_in_")
    return ShapeError(
        f"input_features should have length equal to number of features ({expected}), got {found}"
    )
