"""The commands whose result is a table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
import pandas as pd

from ._command import Option, Scalar, flags, place, run, scratch
from ._frames import Frame, like, parquet, results, study_flags
from ._model import Model


def scores(data: Frame, *, treatment: str, outcome: str, **options: Option) -> Frame:
    """Return each row's fold, out-of-fold outcomes, propensity and doubly robust score."""
    output = run(["scores", "-", *study_flags(data, treatment, outcome, options)], parquet(data))
    return like(data, results(output), by_row=True)


@dataclass(frozen=True)
class Search:
    """The result of `search`."""

    board: pd.DataFrame
    """A row for each candidate, best first."""
    model: Model
    """The winner, refitted to all rows."""


def search(
    data: Frame, *, treatment: str, outcome: str, grid: Mapping[str, str | Iterable[Scalar]], **options: Option
) -> Search:
    """Compare settings by cross-validation, as in ``grid={"balance": [0, 1], "encoder": ["64x32", "32x16"]}``.

    The trials are forgotten afterwards, unless ``store`` names a folder, which then keeps each row's outcome and arm.
    """
    axes: list[str] = [
        f"--grid={name.replace('_', '-')}={values if isinstance(values, str) else ','.join(map(str, values))}"
        for name, values in grid.items()
    ]
    with scratch() as folder:
        place(options, "store", folder)
        model = place(options, "output", folder)
        board = results(run(["search", "-", *axes, *study_flags(data, treatment, outcome, options)], parquet(data)))
        return Search(board, Model(model.read_bytes()))


def diagram(points: npt.ArrayLike, **options: Option) -> pd.DataFrame:
    """Return the H0 and H1 Vietoris-Rips bars of an array with a point in each row.

    The options are ``threshold``, and ``distances=True`` for a square matrix of them.
    """
    cloud = pd.DataFrame(np.asarray(points, dtype=float)).add_prefix("x")
    bars = results(run(["diagram", "-", *flags(options)], parquet(cloud)))
    return bars.astype({"death_i": "Int64", "death_j": "Int64"})
