from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path


def home(request: HttpRequest) -> HttpResponse:
    websocket_url = settings.PUBLIC_URL.replace("http", "ws", 1) + "/ws"
    context = {"websocket_url": websocket_url, "tcp_address": settings.TCP_ADDRESS}
    return render(request, "home.html", context)


urlpatterns = [
    path("", home),
    path("admin/", admin.site.urls),
]
