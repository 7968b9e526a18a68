"""The tables of groups, such as a class or a club, and of their members.

A member is a player, who signs in with a PIN or a card. So results, saves and contacts follow the
person from device to device. The same player may be a member of several groups.
"""
