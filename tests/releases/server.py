"""A server, of any release, set up alike for recording and for replaying."""

from tests.releases.sets import BACKUP, DATA, unpack_data
from tests.support.service import BIN, Service

ADMIN_PASSWORD = "open-sesame-9"  # its hash is in every set
HOUR_S = 3600
ENVIRONMENT = {
    "TZ": "UTC",
    "SUDOKU_ADMIN_PASSWORD": ADMIN_PASSWORD,
    "SUDOKU_INVITATION_S": 100 * 365 * 24 * HOUR_S,
    # A slow machine must not change what the server answers.
    "SUDOKU_KEEP_ALIVE_TIMEOUT_S": HOUR_S,
    "SUDOKU_LOGIN_TIMEOUT_S": HOUR_S,
    "SUDOKU_OVERLOAD_LAG_S": HOUR_S,
    "SUDOKU_LEASE_S": HOUR_S,
}


def server_on(folder, bin=BIN, **environment):
    return Service(folder, bin, **ENVIRONMENT, **environment)


def server_from(file, folder, bin=BIN, database_url=None):
    """Not yet started. A set's data folder or backup is put in place as the manual says."""
    if file.name == DATA:
        unpack_data(file, folder)
    else:
        assert file.name == BACKUP
        server_on(folder, bin).manage("restore", file)
    if database_url is None:
        return server_on(folder, bin)
    server = server_on(folder, bin, DATABASE_URL=database_url)
    server.manage("move_to_postgres")
    return server
