"""`python -m bots.load`: one worker. As in `bots.__main__`, the reactor is chosen first."""

from twisted_server.reactors import scalable_reactor

if __name__ == "__main__":
    scalable_reactor()
    from bots.load import worker

    worker.main()
