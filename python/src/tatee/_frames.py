"""Turns data frames into the command's input, and its output into data frames."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeVar

import pandas as pd

from ._command import Error, Option, flags

if TYPE_CHECKING:
    import polars as pl

# Results come as the kind of frame that was given.
Frame = TypeVar("Frame", pd.DataFrame, "pl.DataFrame")

# The columns of the output that hold arms, which stay text even if they are "0" and "NA".
LABEL_COLUMNS = ("choice", "arm")


def parquet(data: Frame) -> bytes:
    """Return the frame as Parquet, which keeps its dates and missing values. A pandas index is left out."""
    content = io.BytesIO()
    if isinstance(data, pd.DataFrame):
        _plain(data).to_parquet(content, engine="pyarrow", index=False, compression=None, use_dictionary=False)
    else:
        _require_polars(data)
        data.write_parquet(content, compression="uncompressed", statistics=False)
    return content.getvalue()


def _require_polars(data: object) -> None:
    if not hasattr(data, "write_parquet"):
        raise TypeError(f"the data must be a pandas or Polars DataFrame, not {type(data).__name__}")


def _plain(data: pd.DataFrame) -> pd.DataFrame:
    """Spell the columns that Parquet has no type for: objects of mixed kinds, periods, and the intervals of pd.cut."""
    plain = data.rename(columns=str)
    if plain.columns.has_duplicates:
        raise Error(f"several columns are named {plain.columns[plain.columns.duplicated()][0]!r}; rename them")
    for name, kind in plain.dtypes.items():
        values = kind.categories.dtype if isinstance(kind, pd.CategoricalDtype) else kind
        if pd.api.types.is_object_dtype(values) or isinstance(values, pd.PeriodDtype | pd.IntervalDtype):
            plain[name] = plain[name].astype("string")
    return plain


def study_flags(data: Frame, treatment: str, outcome: str, options: Mapping[str, Option]) -> list[str]:
    """Spell a study's options."""
    return flags({"treatment": treatment, "outcome": outcome, "categorical": _categories(data)}) + flags(options)


def _categories(data: Frame) -> list[str]:
    """Name the columns of categories, which would be read as numbers if they look like them."""
    if isinstance(data, pd.DataFrame):
        return [str(name) for name in data.select_dtypes("category").columns]
    _require_polars(data)
    import polars as pl

    return [name for name, kind in data.schema.items() if kind in (pl.Categorical, pl.Enum)]


def results(output: bytes) -> pd.DataFrame:
    """Read the command's CSV, with every number as it was."""
    names = next(csv.reader([output.partition(b"\n")[0].decode()]))
    labels = [name for name in names if name in LABEL_COLUMNS]
    table = pd.read_csv(
        io.BytesIO(output),
        dtype=dict.fromkeys(labels, str),
        keep_default_na=False,
        na_values=["", "NA"] if not labels else [""],
        skip_blank_lines=False,
        float_precision="round_trip",
    )
    for name in labels:  # A label that a spreadsheet would run has been given an apostrophe.
        table[name] = table[name].str.replace(r"^'(?='*[=+\-@])", "", regex=True)
    return table


def like(data: Frame, table: pd.DataFrame, *, by_row: bool) -> Frame:
    """Return the table as data's kind of frame. If it has a row for each of data's, it gets their index."""
    if isinstance(data, pd.DataFrame):
        return table.set_axis(data.index) if by_row else table
    import polars as pl

    return pl.from_pandas(table)
