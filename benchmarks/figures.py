"""A measurement beside its baseline, and how both are taken."""

import gc
import time
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    """The ratio may be at most `target`. With `faster`, it is turned over and must be at least that.

    A figure with no target is only reported.
    """

    what: str
    value: float
    baseline: float
    against: str
    target: float | None
    unit: str = "ms"
    faster: bool = False

    @property
    def ratio(self):
        return self.baseline / self.value if self.faster else self.value / self.baseline

    @property
    def met(self):
        return self.ratio >= self.target if self.faster else self.ratio <= self.target

    def row(self):
        goal = (
            [f"{'≥' if self.faster else '≤'} {self.target:g} ×", "met" if self.met else "MISSED"]
            if self.target
            else ["", ""]
        )
        return _row(
            self.what,
            self._amount(self.value),
            f"{self._amount(self.baseline)}, {self.against}",
            f"{self.ratio:,.2f} ×{' faster' * self.faster}",
            *goal,
        )

    def _amount(self, number):
        return f"{number:,.{int(number < 100)}f} {self.unit}"


def _row(*cells):
    widths = (52, 9, 39, 8, 8, 6)
    return f"| {' | '.join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True))} |"


HEADING = f"{_row('what', 'measured', 'baseline', 'ratio', 'target', 'result')}\n{'|---' * 6}|"


def timed(job, *arguments):
    """Milliseconds on the clock."""
    gc.collect()
    began = time.perf_counter()
    job(*arguments)
    return 1000 * (time.perf_counter() - began)


def by_turns(rounds, *measurements):
    """The median of each. They take turns, so that a busy moment slows them all alike."""
    taken = [[measure() for measure in measurements] for _ in range(rounds)]
    return [median(times) for times in zip(*taken, strict=True)]
