"""Runs a command in two processes at once. Both join the site's crawl, as two workers of a DAG do."""

import signal
import subprocess
import sys


def main() -> None:
    processes = [subprocess.Popen(sys.argv[1:]) for _ in range(2)]

    def pass_on(number: int, _frame: object) -> None:
        for process in processes:
            process.send_signal(number)

    signal.signal(signal.SIGINT, pass_on)
    statuses = [process.wait() for process in processes]
    sys.exit(any(statuses))


if __name__ == "__main__":
    main()
