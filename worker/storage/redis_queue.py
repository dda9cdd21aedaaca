"""The queues on Redis, which are dramatiq's. A worker runs only what comes to it in a message.

An execution has one message for as long as it is in a queue, and the two have the same id. A worker
acknowledges the message when the execution has left the queue. It requeues the message when the
execution yields, or when the worker that held the message has died.

This uses dramatiq's broker but not its `Worker`, which has two drawbacks:

- It polls an empty queue, and sleeps in between. `wait_for_message` blocks on the queue instead.
- It finds dead workers a minute or more late, in a maintenance step that runs at random and uses
  KEYS, which an ACL may forbid. Here the end of a lease shows a dead worker. So maintenance is off,
  and all processes share one broker id, which lets any of them requeue another's message.

No middleware is used. Retries, time limits and cancelling belong to the execution's record, since
they must act the same on SQLite, and dramatiq's time limit cannot stop native code.

The keys that are used directly here are those listed at the top of dramatiq's `dispatch.lua`.
"""

import logging
from typing import Any, NamedTuple

import dramatiq
from dramatiq.brokers.redis import RedisBroker

log = logging.getLogger(__name__)

ACTOR = "run_job"
BROKER_ID = "all"


class Delivery(NamedTuple):
    #: This is the execution's id, unless an earlier release sent the message.
    message_id: str
    execution_id: str


def _decode(encoded: bytes) -> Delivery | None:
    """None if the message is damaged."""
    try:
        message = dramatiq.Message.decode(encoded)
        delivery = Delivery(message.options["redis_message_id"], message.args[0])
    except (dramatiq.DecodeError, LookupError, TypeError, ValueError):
        return None
    return delivery if all(isinstance(each, str) for each in delivery) else None


class RedisQueue:
    """Its methods raise `redis.RedisError` or `dramatiq.BrokerError`."""

    def __init__(self, client: Any, namespace: str) -> None:
        self._redis, self._namespace = client, namespace
        self._broker = RedisBroker(  # type: ignore[no-untyped-call]
            client=client, namespace=namespace, middleware=[], maintenance_chance=0
        )
        self._broker.broker_id = BROKER_ID

    def send(self, queue: str, execution_id: str) -> None:
        # `enqueue` would give the message a random id, by which nobody could find it again.
        options = {"redis_message_id": execution_id}
        message: dramatiq.Message[None] = dramatiq.Message(
            queue, ACTOR, (execution_id,), {}, options
        )
        self._broker.do_enqueue(queue, execution_id, message.encode())

    def receive(self, queue: str) -> Delivery | None:
        """The next message, without waiting for one."""
        # With a larger prefetch, a busy worker would hold messages that an idle one could take.
        fetched = self._broker.do_fetch(queue, 1)
        return self._delivery(queue, fetched[0]) if fetched else None

    def wait_for_message(self, queue: str, seconds: float, interrupt_key: str) -> Delivery | None:
        """The next message, or None after so many seconds or a push to the list `interrupt_key`.

        These are the steps of dramatiq's fetch, whose script cannot block. Popping the id wakes one
        idle worker for each message, where watching the list would wake them all. If this process
        dies before the id is marked as unacknowledged, `without_message` finds that out.
        """
        popped = self._redis.blpop([interrupt_key, self._waiting_key(queue)], seconds)
        if popped is None or popped[0].decode() == interrupt_key:
            return None
        message_id = popped[1].decode()
        pipeline = self._redis.pipeline()
        pipeline.sadd(self._unacknowledged_key(queue), message_id)
        pipeline.hget(self._messages_key(queue), message_id)
        _, encoded = pipeline.execute()
        return self._delivery(queue, encoded)

    def _delivery(self, queue: str, encoded: bytes | None) -> Delivery | None:
        if encoded is None:  # The message was sent twice, and has been acknowledged already.
            return None
        delivery = _decode(encoded)
        if not delivery:
            self._drop_damaged(queue)
        return delivery

    def _drop_damaged(self, queue: str) -> None:
        """Deletes the damaged messages that workers hold. They then count as lost, and are resent.

        All are looked at, since dramatiq's fetch gives no id but the one inside the message.
        """
        for message_id in self._redis.smembers(self._unacknowledged_key(queue)):
            encoded = self._redis.hget(self._messages_key(queue), message_id)
            if encoded is not None and not _decode(encoded):
                log.warning("A message of the %s queue is damaged, and is dropped", queue)
                self._broker.do_ack(queue, message_id)

    def acknowledge(self, queue: str, message_id: str) -> None:
        """Deletes a message that was received."""
        self._broker.do_ack(queue, message_id)

    def requeue(self, queue: str, message_id: str) -> None:
        """Puts a received message at the back of the queue. A second call does nothing."""
        self._broker.do_requeue(queue, message_id)

    def unacknowledged(self, queue: str, most: int) -> list[str]:
        """The ids of the messages that workers hold, or a random sample if there are more."""
        message_ids = self._redis.srandmember(self._unacknowledged_key(queue), most)
        return [message_id.decode() for message_id in message_ids]

    def without_message(self, queue: str, execution_ids: list[str]) -> list[str]:
        """Those of the ids whose message is neither waiting in the queue nor held by a worker."""
        pipeline = self._redis.pipeline()
        pipeline.smismember(self._unacknowledged_key(queue), execution_ids)
        for execution_id in execution_ids:
            pipeline.lpos(self._waiting_key(queue), execution_id)
        held, *indexes = pipeline.execute()
        return [
            execution_id
            for execution_id, is_held, index in zip(execution_ids, held, indexes, strict=True)
            if not is_held and index is None
        ]

    def _waiting_key(self, queue: str) -> str:
        """A list of the ids of the messages that no worker has received yet."""
        return f"{self._namespace}:{queue}"

    def _unacknowledged_key(self, queue: str) -> str:
        """A set of the ids of the messages that workers hold."""
        return f"{self._namespace}:__acks__.{BROKER_ID}.{queue}"

    def _messages_key(self, queue: str) -> str:
        """A hash of all those messages by id."""
        return f"{self._namespace}:{queue}.msgs"
