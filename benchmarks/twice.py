"""Runs a command in two processes at once. Both join the site's crawl, as two workers of a DAG do."""

import signal
import subprocess
import sys

if __name__ == "__main__":
    processes = [subprocess.Popen(sys.argv[1:]) for _ in range(2)]
    signal.signal(signal.SIGINT, lambda number, _: [process.send_signal(number) for process in processes])
    sys.exit(any([process.wait() for process in processes]))  # noqa: C419 - both must have ended.
