from django.urls import path, re_path

from adminsite.pages import views
from twisted_server.wire.settings import ROOM_CODE

_ROOM = rf"^r/(?P<code>{ROOM_CODE})"

urlpatterns = [
    path("", views.game),
    re_path(rf"{_ROOM}(?:/projector)?/?$", views.game),
    re_path(rf"{_ROOM}/qr\.svg$", views.qr_code),
]
