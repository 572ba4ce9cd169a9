"""Other threads run during endless work, Ctrl-C ends it, and a fork does not hang."""

import subprocess
import sys

import pytest

# Only a hang comes near this.
PATIENCE = 60

# The timer's thread can send the signal only if the interpreter lock is free.
SCRIPT = """
import os, signal, threading, time
from knightsat import *

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    {work}
except KeyboardInterrupt:
    print("interrupted", count("3x4"))
while os.path.exists("/proc/self/task") and len(os.listdir("/proc/self/task")) > 1:
    time.sleep(0.01)
"""


@pytest.mark.parametrize(
    "work",
    [
        "solve('11x11', start=(0, 1), engine='sat')",
        "solve('8x8', engine='sat', solver=['sh', '-c', 'sleep 1000'])",
        "count('6x7', engine='backtrack', directed=True)",
        "best('10x10', 'crossings', closed=True)",
        "next(tours('11x11', start=(0, 1), engine='sat'))",
        "sum(1 for _ in tours('8x8'))",
        "sample('30x30', limit=10**9)",
        "generate('30x30', difficulty='hard')",
    ],
)
def test_ctrl_c_stops_the_work_and_its_threads(work: str) -> None:
    line = [sys.executable, "-c", SCRIPT.format(work=work)]
    done = subprocess.run(line, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.stdout, done.stderr) == ("interrupted 8\n", "")


FORK = """
import os, signal
from knightsat import *

listing = tours("8x8")
next(listing)
if os.fork() == 0:
    signal.alarm(30)
    try:
        next(listing)
    except InputError:
        print("refused", len(list(tours("3x4"))), flush=True)
    os._exit(0)
os.wait()
print(len(next(listing)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_forked_child_does_not_wait_for_its_parents_listing() -> None:
    done = subprocess.run([sys.executable, "-c", FORK], capture_output=True, text=True, timeout=PATIENCE)
    assert done.stdout == "refused 8\n64\n"
