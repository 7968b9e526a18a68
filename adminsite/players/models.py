from django.db import models

from twisted_server.wire.names import LONGEST_NAME


class Player(models.Model):
    id = models.BigIntegerField(primary_key=True)  # the service hands these out
    name = models.CharField(max_length=LONGEST_NAME)
    bot = models.BooleanField(default=False)
    last_room = models.CharField(max_length=24, blank=True)
    first_seen = models.DateTimeField()
    last_seen = models.DateTimeField("last entered")

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    hash = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE)

    def __str__(self) -> str:
        return f"A token of player {self.player_id}"
