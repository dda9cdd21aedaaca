"""The names of the keys in Redis. A record is stored under `PREFIX` followed by its own key."""

#: The number is the version of the format of all that is stored under the prefix.
PREFIX = "winnable:1:"
CACHE_KEYS = [f"{PREFIX}cache:{name}" for name in ("entries", "used", "bytes")]


def due_times_key(queue: str) -> str:
    """A sorted set of the queue's executions, whose scores are their due times."""
    return f"{PREFIX}schedule:{queue}"


def topic_key(topic: str) -> str:
    """A stream of the topic's notifications.

    Pub/Sub would need an ACL to allow channels, and would drop what comes before the subscriber.
    """
    return f"{PREFIX}topic:{topic}"


def quota_keys(name: str) -> list[str]:
    """The three keys that `redis_scripts` describes."""
    return [f"{PREFIX}quota:{name}:{part}" for part in ("entries", "order", "bytes")]
