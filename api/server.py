"""Serves the routes with granian."""

from granian import Granian
from granian.constants import Interfaces


def run_server(host: str, port: int) -> None:
    target = "winnable.api.app:create_app"
    Granian(
        target, host, port, interface=Interfaces.WSGI, factory=True, blocking_threads=16
    ).serve()
