"""What a room tells its clients.

`views` and `results` turn the state into messages, and the `Broadcaster` addresses them. It holds
scores and arrivals back until the end of the tick, so that many changes make one message. In a
large room, its `InterestManager` narrows down who hears of whom. `Leavers` lists those who have
left a game and still count in it, and `TeamLists` the teams. Where the host hides ranks,
`hidden_ranks` cuts each message down to what its reader may know.
"""
