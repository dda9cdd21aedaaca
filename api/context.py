"""What the routes of one web process share."""

import threading
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

from flask import Flask, current_app
from pydantic_core import to_json

from winnable.api.metrics import Metrics
from winnable.api.settings import ServeSettings
from winnable.layouts.games.registry import find_game
from winnable.layouts.games.user_files import read_folder
from winnable.layouts.text.normalise import bare_name
from winnable.solvers.verbs.games import describe_game, describe_games
from winnable.worker.handlers import make_handlers
from winnable.worker.jobs.client import Jobs
from winnable.worker.storage.base import Store


class Service:
    def __init__(
        self, settings: ServeSettings, store: Store, is_stopping: Callable[[], bool]
    ) -> None:
        self.settings = settings
        self.store = store
        self.is_stopping = is_stopping
        self.started = time.monotonic()
        #: The rules of the games in the folder `--games`, by id.
        self.own_games = read_folder(settings.games) if settings.games else {}
        self.handlers = make_handlers(store, settings)
        self.jobs = Jobs(store, settings)
        self.metrics = Metrics(store)
        #: Long polls may not take all threads, or they would shut every other request out.
        self.long_polls = threading.Semaphore(settings.web_threads * 3 // 4)

    @cached_property
    def games_json(self) -> bytes:
        """The description of every solitaire. The web page asks for it whenever it is opened."""
        own_games = [describe_game(find_game(rules)) for rules in self.own_games.values()]
        return to_json([*describe_games(), *own_games])

    def rules_of(self, game: Any) -> Any:
        """Replaces the name of a `--games` game by its rules, so that no worker needs the file."""
        if isinstance(game, str):
            for game_id, rules in self.own_games.items():
                if bare_name(game_id) == bare_name(game):
                    return rules
        return game


def service_of(application: Flask) -> Service:
    found: Service = application.extensions["winnable"]
    return found


def service() -> Service:
    """The `Service` of the application whose request is being answered."""
    return service_of(current_app)
