"""The `knightsat` command, which runs the Rust program in this process."""

import os
import signal
import sys

from . import _native


def main() -> int:
    """Runs the command line, and gives its exit code."""
    _undo_pythons_signal_handling()
    _fill_closed_streams()
    return _native.run_program(["knightsat", *sys.argv[1:]])


def _undo_pythons_signal_handling() -> None:
    # Python leaves Ctrl-C alone if it was ignored at the start, and so must we.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)


def _fill_closed_streams() -> None:
    """Does what Rust does before `main`, so that no file gets the number of a standard stream."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is None:
            os.open(os.devnull, os.O_RDWR)


if __name__ == "__main__":
    sys.exit(main())
