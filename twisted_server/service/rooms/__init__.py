"""The rooms that are in memory.

The `RoomRegistry` loads a room when it is wanted, and drops it when it is not. A `LiveRoom` runs
one room's rules on the clock, and passes on the effects that they return: messages to its
`Audience`, and all that is to be stored to its `Recorder`, which the journal empties at each tick.
"""
