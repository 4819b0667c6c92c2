"""Functions for a ParserPool's children to run."""

import ctypes
import os
import re
import subprocess
import time
from pathlib import Path

from sitedex.reasons import Reason, Rejected
from sitedex.sandbox.child import deadline_paused


def reject():
    raise Rejected(Reason.ENCRYPTED, "needs a password")


def chatter(value):
    print("noise", flush=True)
    os.write(2, b"more noise")
    return value


def hang_inside_c(marker):
    Path(f"{marker}.new").write_text(str(os.getpid()))
    Path(f"{marker}.new").rename(marker)
    re.fullmatch("(a+)+", "a" * 100 + "b")


def crash():
    ctypes.string_at(0)


def allocate(size):
    return len(bytearray(size))


def load_slowly(seconds, then_work):
    with deadline_paused():
        time.sleep(seconds)
    time.sleep(then_work)
    return "loaded"


def meet(folder, count):
    """Returns only when `count` children are here at once."""
    (folder / str(os.getpid())).touch()
    while len(list(folder.iterdir())) < count:
        time.sleep(0.01)
    return os.getpid()


def import_magic_without_its_library():
    def refuse(name):
        raise OSError(name)

    ctypes.CDLL = refuse
    import magic  # noqa: F401


def wait_for_a_program(marker):
    """The marker holds the program's process id."""
    subprocess.call(["sh", "-c", 'printf %s $$ > "$0.new"; mv "$0.new" "$0"; exec sleep 90', marker])
