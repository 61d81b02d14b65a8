"""Times what the Python package adds to the command. Run it where the wheel is installed."""

import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
import tatee
from tatee._command import BINARY


def medians(repeats: int, *works: Callable[[], object]) -> list[float]:
    """Time the works in turn, and return the median seconds of each."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats):
        for work, own in zip(works, times):
            start = time.perf_counter()
            work()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def command(*arguments: str | Path) -> None:
    subprocess.run([BINARY, *arguments], check=True, capture_output=True)


def compare(rows: int, folder: Path) -> None:
    rng = np.random.default_rng(0)
    df = pd.DataFrame(rng.normal(size=(rows, 19))).add_prefix("x")
    df["region"] = rng.choice(list("ABCDE"), rows)
    df["t"] = rng.integers(2, size=rows)
    df["y"] = df.x0 + df.t * (1 + (df.x1 > 0)) + rng.normal(size=rows)
    df.to_parquet(folder / "all")
    df.head(1).to_parquet(folder / "one")
    own, through = medians(
        3,
        lambda: command("fit", folder / "all", "--treatment=t", "--outcome=y", "-o", folder / "model"),
        lambda: tatee.fit(df, treatment="t", outcome="y"),
    )
    print(f"| a fit of {rows:,} rows | {own:.2f} s | {through:.2f} s |")
    model = tatee.load(folder / "model")
    own, through = medians(
        30, lambda: command("predict", folder / "model", folder / "one"), lambda: model.predict(df.head(1))
    )
    print(f"| a prediction of one row by that model | {1000 * own:.0f} ms | {1000 * through:.0f} ms |")


if __name__ == "__main__":
    warnings.simplefilter("ignore", tatee.Notice)
    with tempfile.TemporaryDirectory() as scratch:
        for size in sys.argv[1:] or ["1000", "100000"]:
            compare(int(size), Path(scratch))
