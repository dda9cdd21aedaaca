"""Opens the back end that the settings name."""

from pathlib import Path

import platformdirs

from winnable.worker.storage.base import Store, StoreError
from winnable.worker.storage.sqlite import SqliteStore


def open_store(
    redis_url: str | None,
    data: str | None,
    redis_password: str | None = None,
    check_cache: bool = False,
) -> Store:
    """Without a Redis URL, the store is SQLite in the folder `data` or the user's data folder.

    With `check_cache`, SQLite's whole cache file is read, and is set aside if it is damaged.
    """
    if redis_url:
        from winnable.worker.storage.redis import RedisStore  # slow to import

        return RedisStore(redis_url, redis_password)
    try:
        folder = Path(data).expanduser() if data else platformdirs.user_data_path("winnable")
    except RuntimeError:  # The path starts with the `~name` of a user who does not exist.
        raise StoreError(f"{data}: there is no such home folder") from None
    return SqliteStore(folder, check_cache)
