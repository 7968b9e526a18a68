"""The generated files. To add one, add a row to `GENERATED`."""

from collections.abc import Callable

from twisted_server.codegen import kinds, modes, schema, typescript

# Each path is relative to the repository, and its function gives the file's whole text.
GENERATED: dict[str, Callable[[], str]] = {
    "docs/protocol.schema.json": schema.render,
    "twisted_server/webclient/wire.d.ts": typescript.render,
    "twisted_server/webclient/modes.js": modes.render,
    "twisted_server/webclient/kinds.js": kinds.render,
}
