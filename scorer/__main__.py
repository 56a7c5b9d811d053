"""The process's entry point."""

import sys


def main() -> None:
    from scorer._cli import run

    sys.exit(run(sys.argv[1:]))


if __name__ == "__main__":
    main()
