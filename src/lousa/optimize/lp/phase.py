"""What the simplex method minimises at a point: its violations, or else the programme's cost."""

import numpy as np

from lousa.arrays import Indices, Vector
from lousa.optimize.lp.scaled import Scaled


class Phase:
    """In phase one the cost is the sum of the amounts by which z is outside its bounds, and each
    broken bound is lifted. Phase two has the programme's own cost and bounds."""

    def __init__(self, lp: Scaled, z: Vector, tolerance: float) -> None:
        self.lp, self.tolerance = lp, tolerance
        over, under = z - lp.high > tolerance, lp.low - z > tolerance
        violations = np.subtract(over, under, dtype=float)
        self.feasible = not np.count_nonzero(violations)
        self.cost = lp.cost if self.feasible else violations
        self.low, self.high = np.where(under, -np.inf, lp.low), np.where(over, np.inf, lp.high)

    def gains(self, z: Vector, nonbasic: Indices, reduced: Vector) -> Vector:
        """How fast the cost falls as each nonbasic variable moves, if its bounds let it."""
        stops = np.where(reduced > 0, self.low[nonbasic], self.high[nonbasic])
        return np.where(stops == z[nonbasic], 0, np.abs(reduced))

    def adrift(self, z: Vector, nonbasic: Indices) -> Indices:
        """Which nonbasic variables are between their bounds, keeping a feasible z off a vertex."""
        between = (self.low < z) & (z < self.high) & self.feasible
        return between[nonbasic].nonzero()[0]

    def stops(self, values: Vector, basic: Indices, change: Vector, gain: float) -> Vector:
        """The bound at which each basic variable would end a step along `change`.

        In phase one a variable may pass into its bounds, for as long as the cost goes on falling.
        """
        rising = change > 0
        stops = np.where(rising, self.high[basic], self.low[basic])
        if not self.feasible and len(mending := (self.cost[basic] * change < 0).nonzero()[0]):
            variables, rates = basic[mending], change[mending]
            broken = np.where(rising[mending], self.lp.low[variables], self.lp.high[variables])
            order = ((broken - values[mending]) / rates).argsort()
            gain_lost = np.abs(rates[order]).cumsum()
            last = order[gain_lost.searchsorted(min(gain, gain_lost[-1]) * (1 - 1e-6))]
            stops[mending[last]] = broken[last]
        return stops
