"""The `knightsat` command is the Rust program."""

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import knightsat

COMMAND = str(Path(sysconfig.get_path("scripts")) / "knightsat")


@pytest.mark.parametrize("program", [[COMMAND], [sys.executable, "-m", "knightsat"]])
@pytest.mark.parametrize(
    ("arguments", "code", "printed"),
    [
        ("--version", 0, f"knightsat {knightsat.__version__}"),
        ("solve", 2, "Usage: knightsat solve"),
        ("count 5x5", 0, "864"),
        ("verify 3x4 -", 1, "rejected"),
        ("solve 0x8", 2, "error"),
        ("count 8x8 --time-limit 0", 3, "gave up"),
        ("solve 4x4 --sat-exit", 20, "No tour exists"),
    ],
)
def test_exit_codes(program: list[str], arguments: str, code: int, printed: str) -> None:
    done = subprocess.run([*program, *arguments.split()], input="a1 b3", capture_output=True, text=True)
    assert done.returncode == code
    assert printed in done.stdout + done.stderr


def test_a_closed_pipe_ends_it_quietly() -> None:
    with subprocess.Popen([COMMAND, "list", "8x8"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        assert program.stdout is not None
        assert program.stderr is not None
        program.stdout.readline()
        program.stdout.close()
        assert (program.wait(), program.stderr.read()) == (0, b"")


def heed_ctrl_c() -> None:
    """A shell's `&` tells the tests, and so their children, to ignore it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_it_dies_by_a_signal_during_the_work(sent: signal.Signals) -> None:
    line = [COMMAND, "list", "8x8"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c) as program:
        assert program.stdout is not None
        program.stdout.readline()
        program.send_signal(sent)
        assert b"Traceback" not in program.communicate()[1]
        assert program.returncode == -sent


def test_it_dies_by_ctrl_c_while_it_waits_for_input() -> None:
    os.mkfifo("pipe")
    line = [COMMAND, "solve", "pipe"]
    # Opening the pipe waits until the program has opened it too.
    with subprocess.Popen(line, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c) as program, open("pipe", "w"):
        program.send_signal(signal.SIGINT)
        assert (program.communicate()[1], program.returncode) == (b"", -signal.SIGINT)


def test_closed_streams_and_odd_file_names() -> None:
    script = '"$0" solve "$1" --piece wazir -o tour.csv <&- >&- 2>&-'
    name = os.fsdecode(b"\xff.txt")
    Path(name).write_text("1 .\n4 .\n")
    subprocess.run(["sh", "-c", script, COMMAND, name], check=True)
    assert Path("tour.csv").read_text() == "1,2\n4,3\n"
