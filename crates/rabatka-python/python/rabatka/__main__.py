"""The `rabatka` command."""

import signal
import sys

from rabatka import _native


def main() -> int:
    # Python's handler only sets a flag, which compiled code waiting for input would never see.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
