import decimal

import numpy as np
import pytest

to_decimal = np.frompyfunc(decimal.Decimal, 1, 1)


def exact_ridge(X, y, alpha=0.0, weights=None, intercept=True):
    """The intercept and coefficients in 250 digits. A vanishing penalty picks the shortest."""
    with decimal.localcontext(prec=250):
        A = to_decimal(np.column_stack([np.full(len(X), float(intercept)), X]).astype(object))
        weighted = A.T if weights is None else A.T * to_decimal(np.array(weights, float))
        system = np.column_stack([weighted @ A, weighted @ to_decimal(np.array(y, float))])
        system[0, 0] += int(not intercept)
        for j in range(1, len(system)):
            system[j, j] += decimal.Decimal(alpha) + decimal.Decimal("1e-100")
        for j in range(len(system)):
            row = system[j] / system[j, j]
            system -= np.outer(system[:, j], row)
            system[j] = row
        return system[:, -1].astype(float)


@pytest.fixture
def exact():
    return exact_ridge


@pytest.fixture
def estimates():
    return lambda model: np.append(model.intercept_, model.coef_)


@pytest.fixture
def hard(rng):
    """Correlated, badly scaled and not centred."""

    def make(n, d, noise=0.5):
        Z = rng.normal(size=(n, d)) + rng.normal(size=(n, 1))
        y = 3 + Z @ rng.uniform(0.5, 1.5, d) + noise * rng.normal(size=n)
        return (Z + 5 * rng.normal(size=d)) * np.logspace(-2, 2, d), y

    return make
