"""`sudoku-bots`. The reactor is chosen first, since importing the bots would install one."""

from twisted_server.reactors import scalable_reactor


def main() -> None:
    scalable_reactor()
    from bots import cli

    cli.main()


if __name__ == "__main__":
    main()
