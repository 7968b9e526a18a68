"""The rules put to work, on a clock, a database and many connections.

A transport gives bytes to a session (`connections`), whose router picks a handler (`features`) or
passes the request to the player's room (`rooms`). What the room returns is split in two: events
wait for the journal's next commit (`storage`), and messages wait in `output` until that commit is
on disk. `runtime` has the clock, the limits and the metrics, and `peers` stands for other nodes.

Only `app` knows all the parts. Each of the others is given just what it uses.
"""
