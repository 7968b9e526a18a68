"""Records a set, and keeps it only if it is complete and the release itself passes it."""

import lzma
import shutil
import socket
import tempfile
import zipfile
from pathlib import Path

from tests.releases.recording import script
from tests.releases.recording.data import Data
from tests.releases.recording.placeholders import Placeholders
from tests.releases.recording.transcriber import Transcriber
from tests.releases.replaying import replay, types_heard
from tests.releases.server import server_from, server_on
from tests.releases.sets import BACKUP, DATA, SAMPLES, TRANSCRIPT, pack_data, write_lines


def record(release, target):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        draft = scratch / "set"
        draft.mkdir()
        (draft / SAMPLES).write_text(release.samples())
        data = _record_data(release, scratch / "first", draft)
        transcript = _record_transcript(release, scratch / "second", draft, data)
        _check_complete(release, transcript)
        _check_anonymous(draft, [name, str(release.bin.parent), socket.gethostname()])
        for file, transport in ((DATA, "tcp"), (BACKUP, "ws")):
            with server_from(draft / file, scratch / transport, release.bin) as server:
                replay(transcript, server, transport)
        shutil.copytree(draft, target, copy_function=shutil.copyfile)


def _record_data(release, folder, draft):
    with server_on(folder, release.bin):
        pass  # a clean stop empties SQLite's log of the migrations, which keeps the set small
    with server_on(folder, release.bin) as server:
        data = Data(server)
        server.manage("backup", draft / BACKUP)
        server.kill()
    pack_data(folder, draft / DATA)
    return data


def _record_transcript(release, folder, draft, data):
    placeholders = Placeholders([player.heard for player in data.players.values()])
    with server_from(draft / DATA, folder, release.bin) as server:
        transcriber = Transcriber(server, placeholders)
        script.run(transcriber, data)
    write_lines(draft / TRANSCRIPT, transcriber.steps)
    return transcriber.steps


def _check_complete(release, transcript):
    requests, messages = release.protocol_types()
    sent = {request["type"] for step in transcript for request in step.get("send", ())}
    if missing := sorted((requests - sent) | (messages - types_heard(transcript))):
        raise SystemExit(f"The transcript lacks {', '.join(missing)}. Add steps to script.py.")


def _check_anonymous(draft, private_texts):
    with zipfile.ZipFile(draft / BACKUP) as backup:
        contents = [backup.read(name) for name in backup.namelist()]
    contents += [lzma.decompress((draft / DATA).read_bytes()), (draft / TRANSCRIPT).read_bytes()]
    # A very short text would be found by chance, in some token.
    for text in (text for text in private_texts if len(text) > 5):
        if any(text.encode() in content for content in contents):
            raise SystemExit(f"The set would give away {text!r}, which is of this machine.")
