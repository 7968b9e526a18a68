"""Who may use the admin, and looking after the installation's data.

`roles` and `logins` keep the group of hosts and count failed logins. `backing_up` and `restoring`
write and read one ZIP file, and `moving` copies everything into PostgreSQL. `player_deletion`
removes a player's personal data from all the other apps, which is why this one lies above them.
"""
