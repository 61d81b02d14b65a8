"""A fitted model."""

from __future__ import annotations

import functools
import html
import json
import os
from pathlib import Path
from typing import Any

from ._command import Option, flags, place, run, scratch
from ._frames import Frame, like, parquet, results, study_flags


def framed(page: str) -> str:
    """Put a report in a frame, so that its styles and a notebook's do not mix."""
    style = "width: 100%; height: 40rem; border: 0; resize: vertical"
    return (
        f'<iframe title="TATEE report" sandbox="allow-downloads allow-same-origin" style="{style}" srcdoc="{html.escape(page)}"></iframe>'
    )


class Model:
    """The result of `fit` or `load`. It holds the bytes of its file, so it can be pickled."""

    def __init__(self, content: bytes) -> None:
        self._content = content

    def predict(self, data: Frame, *, interval: bool = False) -> Frame:
        """Return each row's effect, and its outcomes without and with treatment."""
        return self._apply(data, {"interval": interval or None}, by_row=True)

    def choose(self, data: Frame, **options: Option) -> Frame:
        """Return each row's best arm, and its predicted gain. The options are `cost` and `lower_is_better`."""
        return self._apply(data, {"choose": True, **options}, by_row=True)

    def evaluate(self, data: Frame, **options: Option) -> Frame:
        """Return what those choices gain over each single arm, on rows that the model was not fitted to."""
        return self._apply(data, {"evaluate": True, **options}, by_row=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model in one step. It replaces only a model or an empty file."""
        self._run("show", [f"--output={os.fspath(path)}"])

    @functools.cached_property
    def summary(self) -> dict[str, Any]:
        """What ``tatee fit --json`` prints, such as ``ate``, ``ate_lower``, ``ate_upper`` and ``analysis``."""
        found: dict[str, Any] = json.loads(self._run("show", ["--json"]))
        return found

    def to_html(self) -> str:
        """Return the report as one self-contained page."""
        return self._run("show", ["--html"]).decode()

    def __repr__(self) -> str:
        return self._run("show", []).decode()

    def _repr_html_(self) -> str:
        return framed(self.to_html())

    def _apply(self, data: Frame, options: dict[str, Option], *, by_row: bool) -> Frame:
        return like(data, results(self._run("predict", ["-", *flags(options)], parquet(data))), by_row=by_row)

    def _run(self, command: str, arguments: list[str], table: bytes = b"") -> bytes:
        with scratch() as folder:
            (folder / "model").write_bytes(self._content)
            return run([command, str(folder / "model"), *arguments], table)


def fit(data: Frame, *, treatment: str, outcome: str, **options: Option) -> Model:
    """Fit a model to a pandas or Polars frame. ``print(tatee.options("fit"))`` lists the options."""
    with scratch() as folder:
        model = place(options, "output", folder)
        run(["fit", "-", *study_flags(data, treatment, outcome, options)], parquet(data))
        return Model(model.read_bytes())


def load(path: str | os.PathLike[str]) -> Model:
    """Read a model that Python, Go or the command saved."""
    run(["show", "--json", "--", os.fspath(path)])  # so that a file that is no model is refused now, by its name
    return Model(Path(path).read_bytes())
