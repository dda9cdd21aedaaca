"""Starts the `winnable` command."""

import gc
import sys

#: Python looks for garbage after so many new objects. With its default of 700, it would do so
#: again and again among the modules that are being imported, all of which last to the end.
OBJECTS_BETWEEN_COLLECTIONS = 100_000
#: These subcommands keep the default. They run for long, and rarer collections would pause longer.
SERVICES = {"serve", "worker"}


def main() -> None:
    if SERVICES.isdisjoint(sys.argv[1:2]):
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    from winnable import cli

    cli.main()


if __name__ == "__main__":
    main()
