"""Time training steps on a GPU, beside PyTorch on the same card, and print the table of docs/performance.md.

It needs PyTorch with CUDA, GUDHI, pandas and TATEE_DATA; see environment.md.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import pandas as pd
import torch
from torch import Tensor

import torch_tatee as reference

BATCH, RATE = 256, 1e-2


def read(file: Path, device: str) -> tuple[Tensor, Tensor, Tensor]:
    """The covariates, treatment and outcome of a table that bench/steps wrote."""
    rows = torch.tensor(pd.read_csv(file, dtype="float32").to_numpy(), device=device)
    return rows[:, 2:].contiguous(), rows[:, 0] == 1, rows[:, 1].contiguous()


def their_step(x: Tensor, t: Tensor, y: Tensor, method: str, steps: int, seed: int) -> float:
    """Milliseconds for a step, after a fit that keeps start-up off the clock."""
    torch.manual_seed(seed)
    weights = reference.loss_weights(method)
    reference.fit(x[:3 * BATCH], t[:3 * BATCH], y[:3 * BATCH], *weights, 1, BATCH, RATE)
    start = time.perf_counter()
    net, taken = reference.fit(x, t, y, *weights, round(steps / math.ceil(len(x) / BATCH)), BATCH, RATE)
    net.effect(x[:1]).item()  # waits for the device
    return 1e3 * (time.perf_counter() - start) / taken


def compare(args: argparse.Namespace, data: str, file: Path) -> None:
    """The two take turns, and each figure is a median over the seeds."""
    timings: dict[str, list[tuple[float, float, float]]] = defaultdict(list)
    for seed in range(args.seed, args.seed + args.repeats):
        command = [args.program, data, str(args.steps), str(seed)] + ([] if file.exists() else [str(file)])
        printed = subprocess.check_output(command, text=True, env=os.environ | {"GOMLX_BACKEND": args.backend})
        rows = read(file, args.device)
        for ours in map(json.loads, printed.splitlines()):
            theirs = their_step(*rows, ours["method"], args.steps, seed)
            timings[ours["method"]].append((theirs, ours["ms_per_step"], ours["setup_s"]))
    for method, runs in timings.items():
        a, b, setup = map(statistics.median, zip(*runs))
        print(f"| {data} | `{method}` | {a:.2f} | {b:.2f} | {a / b:.1f}x | {setup:.1f} |", flush=True)


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--program", default="bin/steps", help="bench/steps, built with XLA")
    cli.add_argument("--backend", default="xla:cuda", help="ours")
    cli.add_argument("--device", default="cuda", help="PyTorch's")
    cli.add_argument("--steps", type=int, default=990, help="the default is whole epochs of both tables")
    cli.add_argument("--seed", type=int, default=100)
    cli.add_argument("--repeats", type=int, default=3)
    args = cli.parse_args()
    torch.set_num_threads(1)
    print("| data | step | PyTorch, ms | TATEE, ms | ratio | TATEE's set-up, s |\n" + "| --- " * 6 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        for data in ("ihdp", "hcmnist"):
            compare(args, data, Path(scratch) / f"{data}.csv")


if __name__ == "__main__":
    main()
