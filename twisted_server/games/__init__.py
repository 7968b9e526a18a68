"""The rules of a room. They do no I/O, and are given the time.

`room.Room` is the way in. Each of its methods takes a request and returns the `Effects`: events
to store and messages to send. Inside, the `Roster` keeps who is there, by the rules in `access`,
and a `Game` plays the matches, with one subclass for each mode in `modes`. Both work through a
`RoomContext`, where recording an event is the only way to change the state. So replaying the
journal rebuilds a room.

`settings`, `state` and `events` are stored as they are, and `stored` reads and writes them. They
use nothing from `wire`, so that a change to the protocol is never a change to the disk.
"""
