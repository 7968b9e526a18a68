import os
import shutil

from deploy.cluster.postgres import USER
from deploy.cluster.programs import Program, find, free_port


class PgBouncer(Program):
    """In session mode, and otherwise with its defaults."""

    name = "PgBouncer"

    def __init__(self, folder, postgres):
        self.port, self._postgres = free_port(), postgres
        super().__init__(folder / "pgbouncer.log", self.port)
        self._program, self._folder = find("pgbouncer"), folder

    def in_front_of(self, url):
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def command(self):
        users, settings = self._folder / "users", self._folder / "pgbouncer.ini"
        users.write_text(f'"{USER}" "{self._postgres.password}"\n')
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"pool_mode = session\nauth_type = scram-sha-256\nauth_file = {users}\n"
        )
        if os.geteuid() != 0:
            return [self._program, settings]
        for path in (self._folder, users, settings):
            shutil.chown(path, "postgres")
        return [self._program, "--user", "postgres", settings]  # it refuses to run as root
