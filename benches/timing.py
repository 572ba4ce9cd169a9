"""Times the release build and its peers, and prints the rows of Markdown tables."""

import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parent / "target/release/knightsat"
PEER_LIMIT = 30


@dataclass
class Run:
    seconds: float
    user_seconds: float
    megabytes: float
    output: str


def run(*command: object) -> Run:
    began = time.perf_counter()
    done = subprocess.run(["time", "-f", "%U %M", *map(str, command)], capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - began
    if done.returncode not in (0, 3, 124):  # 3 and 124 are time limits.
        raise RuntimeError(f"{command}: {done.stderr}")
    user, kilobytes = done.stderr.split()[-2:]
    return Run(seconds, float(user), int(kilobytes) / 1024, done.stdout)


def ours(*arguments: object, runs: int = 5) -> Run:
    """The run with the median time."""
    median = sorted((run(PROGRAM, *arguments) for _ in range(runs)), key=lambda one: one.seconds)[runs // 2]
    if median.seconds < 0.1:  # GNU time adds a millisecond of its own.
        median.seconds = statistics.median(bare_seconds(PROGRAM, *arguments) for _ in range(5 * runs))
    return median


def bare_seconds(*command: object) -> float:
    began = time.perf_counter()
    subprocess.run(list(map(str, command)), capture_output=True, check=False)
    return time.perf_counter() - began


def peer(*arguments: object, script: str = "peers.py") -> Run | None:
    """The peer's run, with its own figure for the time. None if it did not finish."""
    whole = run("timeout", PEER_LIMIT, sys.executable, HERE / script, *arguments)
    seconds, _, count = whole.output.strip().partition(" ")
    return Run(float(seconds), whole.user_seconds, whole.megabytes, count) if seconds else None


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def heading(*names: str) -> None:
    row(*names)
    print("|---|" + "--:|" * (len(names) - 1))
