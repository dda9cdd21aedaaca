"""What the routes of one web process share."""

import threading

from flask import current_app

from winnable.api.metrics import Metrics
from winnable.api.settings import ServeSettings
from winnable.worker.desks import open_desks
from winnable.worker.jobs import Jobs
from winnable.worker.store import Store


class Service:
    def __init__(self, settings: ServeSettings, store: Store) -> None:
        self.settings = settings
        self.store = store
        self.desks = open_desks(store, settings)
        self.jobs = Jobs(store, settings)
        self.metrics = Metrics(store)
        #: Long polls may not take all threads, or they would shut every other request out.
        self.long_polls = threading.Semaphore(settings.web_threads * 3 // 4)


def service() -> Service:
    found: Service = current_app.extensions["winnable"]
    return found
