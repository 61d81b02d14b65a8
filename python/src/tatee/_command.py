"""Runs the command that the wheel carries."""

import contextlib
import csv
import io
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, TypeAlias

BINARY = Path(__file__).parent / "bin" / ("tatee.exe" if os.name == "nt" else "tatee")

# Work that ends sooner shows no progress.
QUIET_SECONDS = 1.0

Scalar: TypeAlias = str | int | float | bool
Option: TypeAlias = Scalar | os.PathLike[str] | Iterable[Scalar] | None


class Error(Exception):
    """TATEE refused the request. The message names the cause."""


class Notice(UserWarning):
    """Something was done to the data, or is a reason to doubt the result."""


def main() -> None:
    """Be the command ``tatee``."""
    if os.name == "nt":  # whose exec does not wait
        sys.exit(subprocess.call([BINARY, *sys.argv[1:]]))
    os.execv(BINARY, ["tatee", *sys.argv[1:]])


def options(command: str = "fit") -> str:
    """Return a command's help, which lists its options and the methods that take each."""
    return run(["help", command]).decode()


def flags(given: Mapping[str, Option]) -> list[str]:
    """Spell keyword options as flags. The command checks them, so there is no list of them here."""
    spelled = []
    for name, value in given.items():
        if value is None:
            continue
        flag = "--" + name.replace("_", "-")
        if isinstance(value, os.PathLike):
            spelled.append(f"{flag}={os.fspath(value)}")
        elif isinstance(value, str) or not isinstance(value, Iterable):
            spelled.append(f"{flag}={value}")
        elif name == "by":  # the one list that is not read as CSV
            spelled += [f"{flag}={item}" for item in value]
        else:
            line = io.StringIO()
            csv.writer(line, lineterminator="").writerow(value)
            spelled.append(f"{flag}={line.getvalue()}")
    return spelled


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """Give a private folder, which is deleted however the work ends."""
    with tempfile.TemporaryDirectory(prefix="tatee-") as folder:
        yield Path(folder)


def place(given: dict[str, Option], name: str, folder: Path) -> Path:
    """Return the path that an option names, after pointing it into the folder if it names none."""
    path = Path(str(given.get(name) or folder / name))
    given[name] = path
    return path


def run(arguments: Sequence[str], table: bytes = b"") -> bytes:
    """Return the command's output. The table goes through a pipe, so it is never on disk."""
    pipe = subprocess.PIPE
    environment = {**os.environ, "TATEE_PROGRESS": "1"}
    with (
        subprocess.Popen([BINARY, *arguments], stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as process,
        ThreadPoolExecutor(2) as threads,
    ):
        try:
            assert process.stdin and process.stdout and process.stderr
            threads.submit(_send, process.stdin, table)
            output = threads.submit(process.stdout.read)
            messages = _relay_progress(process.stderr)
            process.wait()
        except BaseException:  # Ctrl-C among them, which a notebook sends to Python alone
            process.kill()
            raise

    notes, failed, cause = ("\n" + messages).partition("\ntatee: ")
    for note in notes.split("\nNote: ")[1:]:
        warnings.warn(note.strip(), Notice, stacklevel=_depth_of_caller())
    if process.returncode != 0:
        unexplained = f"the command ended with status {process.returncode}; it may have run out of memory\n{messages}"
        raise Error((cause.replace("standard input: ", "") if failed else unexplained).strip())
    printed: bytes = output.result()
    return printed


def _send(stream: IO[bytes], table: bytes) -> None:
    with contextlib.suppress(OSError), stream:  # A command that stops reading says why.
        stream.write(table)


def _relay_progress(stream: IO[bytes]) -> str:
    """Show the lines that redraw a bar, which end in a carriage return, and return the others."""
    start, messages, width = time.monotonic(), "", 0
    try:
        with io.TextIOWrapper(stream, encoding="utf-8", errors="replace", newline="") as lines:
            for line in lines:
                if not line.endswith("\r"):
                    messages += line
                elif line.strip() and time.monotonic() - start > QUIET_SECONDS:
                    width = max(width, len(line))
                    print("\r" + line.rstrip().ljust(width), end="", file=sys.stderr, flush=True)
    finally:
        if width:
            print("\r" + " " * width + "\r", end="", file=sys.stderr, flush=True)
    return messages


def _depth_of_caller() -> int:
    """Count the frames from run to the user's code, at which a warning should point."""
    depth, frame = 1, sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        depth, frame = depth + 1, frame.f_back
    return depth
