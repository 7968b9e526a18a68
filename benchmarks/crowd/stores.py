"""The scenario `stores`: SQLite, one node on PostgreSQL, and two nodes, in alternation."""

from contextlib import ExitStack

from benchmarks.crowd import checks, machine, play
from benchmarks.crowd.load import Load
from benchmarks.crowd.report import print_columns, print_heading, spread
from benchmarks.crowd.servers import Ninefold
from benchmarks.crowd.tools import CannotMeasure
from deploy.cluster.postgres import Postgres
from deploy.cluster.programs import CannotStart, free_port
from deploy.cluster.redis import Redis

ROOMS, ROOM_SIZE, MOVES_PER_S = 80, 8, 2


class OnPostgres(Ninefold):
    """PostgreSQL and Redis share the nodes' core, and their CPU counts."""

    name = "One node, PostgreSQL"

    def prepare(self):
        self._stack, self.helpers = ExitStack(), []
        self.folder.chmod(0o711)
        postgres = self._run(lambda: Postgres(self.folder / "postgres"))
        self.environment["DATABASE_URL"] = postgres.create_database("ninefold")

    def __exit__(self, *exception):
        self.kill()
        self._stack.close()
        super().__exit__(*exception)

    @property
    def pids(self):
        return super().pids + [each.process.pid for each in self.helpers]

    def _run(self, make):
        try:
            with machine.on_server_core():
                self.helpers.append(self._stack.enter_context(make()))
        except CannotStart as error:
            raise CannotMeasure(str(error)) from None
        return self.helpers[-1]


class TwoNodes(OnPostgres):
    """Each node owns half of the rooms, and half of each room's players are on the other."""

    name = "Two nodes"

    def prepare(self):
        super().prepare()
        self.environment["REDIS_URL"] = self._run(lambda: Redis(self.folder)).url

    def launch(self):
        self._ports = [self.port, free_port()]
        for port in self._ports:
            self.launch_on(port)

    def is_ready(self):
        return all(self.http("GET", "/healthz", port=port)[0] == 200 for port in self._ports)

    def port_for(self, player):
        return self._ports[(player + player // ROOM_SIZE) % 2]


def stores(options):
    rooms = options.scaled(ROOMS)
    print_heading(
        "stores",
        f"Rooms: {rooms}. Players in each: {ROOM_SIZE}. Moves a second by each player: "
        f"{MOVES_PER_S}. All servers share one core, and there is no proxy.",
    )
    kinds = {"SQLite": Ninefold, OnPostgres.name: OnPostgres, TwoNodes.name: TwoNodes}
    outcomes = {title: [] for title in kinds}
    for _ in range(options.runs):
        for title, kind in kinds.items():
            with kind() as server, Load(server.protocol) as load:
                server.start_games(load, rooms, ROOM_SIZE)
                timing = options.warm_up, options.seconds
                outcomes[title].append(play.play(server, load, ROOM_SIZE, MOVES_PER_S, *timing))
    print_columns({title: _figures(runs) for title, runs in outcomes.items()})
    return [
        *(checks.nothing_lost(runs, title) for title, runs in outcomes.items()),
        checks.valid_load([run for runs in outcomes.values() for run in runs]),
    ]


def _figures(runs):
    return play.figures(runs) | {
        f"CPU per move in {title}, µs": spread(run.cpu_us_by_program.get(name, 0) for run in runs)
        for title, name in [("PostgreSQL", "postgres"), ("Redis", "redis-server")]
    }
