"""Time TATEE beside PyTorch and Ripser, in one run and on one thread, and print the tables of docs/performance.md.

Run it from the checkout, with TATEE_DATA set: `make bench-rivals`.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import ripser_time

HERE = Path(__file__).parent


def output(*command, **options) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def compare_steps(args: argparse.Namespace, source: Path, ihdp: np.ndarray, scratch: Path) -> None:
    """The two take turns, on 672 rows each. Ours is the whole of Fit, graph compilation included, over its steps."""
    table = scratch / "ihdp.csv"
    header = ",".join(["t", "y"] + [f"x{j}" for j in range(1, 26)])
    np.savetxt(table, np.delete(ihdp[:672], [2, 3, 4], axis=1), delimiter=",", header=header, comments="")
    print("| step | PyTorch, ms | TATEE, ms | ratio |\n| --- | --- | --- | --- |")
    for method in ("tatee", "cfr", "tarnet"):
        theirs, ours = [], []
        for seed in range(args.seed, args.seed + args.repeats):
            shared = ("--method", method, "--seed", seed, "--threads", 1, "--epochs", args.epochs)
            rival = output(sys.executable, "-B", HERE / "torch_tatee.py", source, *shared)
            theirs.append(json.loads(rival)["ms_per_step"])
            fit = json.loads(output(args.tatee, "fit", table, "--treatment", "t", "--outcome", "y", "-o", scratch / "model",
                                    "--preset", "paper", "--json", *shared))
            ours.append(1e3 * fit["fit_seconds"] / fit["steps"])
        a, b = statistics.median(theirs), statistics.median(ours)
        print(f"| {method} | {a:.2f} | {b:.2f} | {a / b:.1f}x |", flush=True)


def compare_clouds(args: argparse.Namespace, ihdp: np.ndarray, scratch: Path) -> None:
    """Ripser's best time against our mean time, then our whole command, which also reads and measures the points."""
    print("\n| cloud | H1 bars | Ripser, ms | TATEE, ms | ratio | `tatee diagram`, ms |\n" + "| --- " * 6 + "|")
    for name, points in ripser_time.clouds(ihdp, args.seed).items():
        file = scratch / "clouds" / f"{name}.csv"
        file.parent.mkdir(exist_ok=True)
        np.savetxt(file, points, delimiter=",", fmt="%.17g")
        bars, theirs = ripser_time.time_ripser(points)
        report = output("go", "test", "-run", "^$", "-bench", f"Rips/^{name}$", "-cpu", 1, "./topo",
                        env=os.environ | {"TATEE_CLOUDS": str(file.parent)})
        ours = float(re.search(r"([\d.]+) ns/op", report)[1]) / 1e6
        start = time.perf_counter()
        found = output(args.tatee, "diagram", file).count("\n1,")
        whole = 1e3 * (time.perf_counter() - start)
        if found != bars:
            sys.exit(f"{name}: Ripser finds {bars} bars, and TATEE {found}")
        print(f"| {name} | {bars} | {theirs:.3f} | {ours:.3f} | {theirs / ours:.0f}x | {whole:.0f} |", flush=True)


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--realisation", type=int, default=7, help="of IHDP")
    cli.add_argument("--seed", type=int, default=100)
    cli.add_argument("--repeats", type=int, default=5)
    cli.add_argument("--epochs", type=int, default=100)
    cli.add_argument("--tatee", default="bin/tatee")
    cli.add_argument("--steps-only", action="store_true")
    args = cli.parse_args()
    if "TATEE_DATA" not in os.environ:
        sys.exit("Set TATEE_DATA to the folder that holds ihdp/; see docs/data.md.")
    source = Path(os.environ["TATEE_DATA"]) / f"ihdp/ihdp_npci_{args.realisation}.csv.gz"
    ihdp = np.loadtxt(source, delimiter=",")
    with tempfile.TemporaryDirectory() as scratch:
        compare_steps(args, source, ihdp, Path(scratch))
        if not args.steps_only:
            compare_clouds(args, ihdp, Path(scratch))


if __name__ == "__main__":
    main()
