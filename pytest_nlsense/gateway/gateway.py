"""The run's one gateway: it holds the API key, caches replies and limits concurrency."""

import threading
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense import real_time
from pytest_nlsense.gateway.endpoint import (
    GATEWAY_CLOSED,
    Call,
    Endpoint,
    ModelFault,
    ModelRefusal,
    Reply,
    resolve,
)
from pytest_nlsense.gateway.generation_config import apply_config
from pytest_nlsense.gateway.settings import NO_MODEL, ModelSettings
from pytest_nlsense.result import Usage
from pytest_nlsense.text import printable, shorten

if TYPE_CHECKING:
    from concurrent.futures import Future

    from pytest_nlsense.gateway.client import Client
    from pytest_nlsense.gateway.relay import RelayServer
    from pytest_nlsense.gateway.reply_cache import ReplyStore

STORE_NAME = "replies.sqlite"


class Completion(Struct, frozen=True):
    text: str  # without reasoning blocks
    finish_reason: str  # "length" if it was truncated
    usage: Usage
    model: str | None = None  # the name that the endpoint gave in its reply
    seconds: float | None = None


class _PendingCall(Struct, frozen=True):
    """A call that is queued or in flight, and the futures that wait for its reply."""

    key: bytes
    model: str
    call: Call
    waiters: list[Any]  # of Future[Reply]


class Gateway:
    """A thread-safe `Endpoint`. Its stores, client and threads start on the first request."""

    def __init__(
        self, settings: ModelSettings, store_dir: Path | None = None, resume: bool = False
    ) -> None:
        self.settings = settings
        self._store_path = store_dir / STORE_NAME if store_dir else None
        self._resume = resume
        self._lock = threading.Lock()
        self._stores: list[ReplyStore] = []
        self._client: Client | None = None
        self._relay: RelayServer | None = None
        self._pending: dict[bytes, _PendingCall] = {}
        self._queue: SimpleQueue[_PendingCall | None] = SimpleQueue()
        self._senders = 0
        self._closed = False
        if resume and settings.cache and settings.api_url:
            self._copy_store_to_cache()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, call: Call) -> "Future[Reply]":
        from concurrent.futures import Future

        from pytest_nlsense.gateway.reply_cache import cache_key

        future: Future[Reply] = Future()
        model = self.settings.model_for(call.kind)
        if model is None:
            future.set_result(Reply(unconfigured=True))
            return future
        call = apply_config(call, self.settings)
        key = cache_key(model, call)
        try:
            with self._lock:
                reply = self._lookup_or_enqueue(key, model, call, future)
        except ModelFault as fault:
            reply = Reply(fault=str(fault))
        if reply:
            future.set_result(reply)
        return future

    def chat(
        self, messages: Sequence[Mapping[str, Any]], *, repeat: int = 0, **params: Any
    ) -> Completion:
        """Send a chat request and wait for the reply. The generation config overrides `params`.

        Raises ModelRefusal if this request is refused, and ModelFault if the model API fails.
        """
        from pytest_nlsense.runtime.reasoning import without_reasoning

        request = params | {"messages": [dict(message) for message in messages]}
        call = Call("chat/completions", request, repeat)
        reply = self.submit(call).result()
        if reply.fault or reply.unconfigured:
            raise ModelFault(reply.fault or NO_MODEL)
        payload = msgspec.json.decode(reply.body)
        if reply.status != 200:
            reason = shorten(printable(payload["error"]["message"]), 300)
            raise ModelRefusal(f"The model refused the request with HTTP {reply.status}: {reason}")
        choice = payload["choices"][0]
        return Completion(
            without_reasoning(choice["message"]["content"] or ""),
            choice["finish_reason"],
            reply.usage(call),
            served if isinstance(served := payload.get("model"), str) else None,
            reply.seconds,
        )

    def forget_faults(self) -> None:
        """Send requests again after a fault, for a process that outlasts an outage."""
        if self._client:
            self._client.forget_faults()

    def serve_workers(self) -> str:
        """Start the relay server, and return the secret ticket for `connect_worker`."""
        from pytest_nlsense.gateway.relay import RelayServer

        with self._lock:
            self._relay = self._relay or RelayServer(self)
            return self._relay.ticket

    def close(self) -> None:
        """Abort the requests in flight, and close the stores."""
        with self._lock:
            self._closed = True
            abandoned, self._pending = list(self._pending.values()), {}
            while self._stores:
                self._stores.pop().close()
        for part in (self._relay, self._client):
            if part:
                part.close()
        for _ in range(self._senders):
            self._queue.put(None)
        for pending in abandoned:
            for waiter in pending.waiters:
                resolve(waiter, Reply(fault=GATEWAY_CLOSED))

    def _copy_store_to_cache(self) -> None:
        """Copy the earlier run's replies to the cache, since a resumed case makes no calls."""
        from pytest_nlsense.gateway.reply_cache import ReplyStore

        own, cache = self._store_path, Path(self.settings.cache or "")
        if own and own.is_file() and own.resolve() != cache.resolve():
            with closing(ReplyStore(own)) as earlier, closing(ReplyStore(cache)) as store:
                store.put_all(earlier)

    def _lookup_or_enqueue(
        self, key: bytes, model: str, call: Call, future: "Future[Reply]"
    ) -> Reply | None:
        if self._closed:
            raise ModelFault(GATEWAY_CLOSED)
        if pending := self._pending.get(key):
            pending.waiters.append(future)
            return None
        self._stores = self._stores or self._open_stores()
        for store in self._stores:
            if reply := store.get(key):
                for other in self._stores:
                    if other is not store:
                        other.put(key, model, reply)
                return reply
        if self.settings.api_url is None:
            raise ModelFault(
                f"The reply cache {self.settings.cache} has no reply from {model} to this request, "
                "and no API URL is given. Run once with the URL to fill it."
            )
        if self._client is None:
            from pytest_nlsense.gateway.client import Client

            self._client = Client(self.settings)
        self._pending[key] = pending = _PendingCall(key, model, call, [future])
        self._queue.put(pending)
        if self._senders < min(len(self._pending), self.settings.concurrency):
            self._senders += 1
            threading.Thread(
                target=self._run_sender, args=[self._client], name="nlsense-gateway", daemon=True
            ).start()
        return None

    def _open_stores(self) -> "list[ReplyStore]":
        from pytest_nlsense.gateway.reply_cache import ReplyStore

        stores, own = [], self._store_path
        if cache := self.settings.cache:
            stores.append(ReplyStore(Path(cache), read_only=self.settings.api_url is None))
            if own is None or own.resolve() == Path(cache).resolve():
                return stores
        try:
            return [ReplyStore(own, fresh=not self._resume), *stores]
        except ModelFault:
            for store in stores:
                store.close()
            raise

    def _run_sender(self, client: "Client") -> None:
        while pending := self._queue.get():
            with self._lock:
                if self._closed or all(waiter.cancelled() for waiter in pending.waiters):
                    self._pending.pop(pending.key, None)
                    continue
            try:
                started = real_time.perf_counter()
                reply = client.send(pending.model, pending.call)
                reply = replace(reply, seconds=round(real_time.perf_counter() - started, 6))
                with self._lock:
                    for store in self._stores if reply.status == 200 else ():
                        store.put(pending.key, pending.model, reply)
            except ModelFault as fault:
                with self._lock:
                    outage = client.is_down and all(store.is_empty() for store in self._stores)
                reply = Reply(fault=str(fault), outage=outage)
            except Exception as error:  # always reply, but omit the text: it may contain the key
                reply = Reply(fault=f"The gateway failed with {type(error).__name__}.")
            with self._lock:
                self._pending.pop(pending.key, None)
            for waiter in pending.waiters:
                resolve(waiter, reply)
                reply = replace(reply, stored=reply.status == 200)


def connect_worker(ticket: str, settings: ModelSettings) -> Endpoint:
    """Return an xdist worker's relay to the controller, or its own gateway on another machine."""
    from pytest_nlsense.gateway.relay import RelayClient

    relay = RelayClient(ticket, settings)
    return relay if relay.on_controller_machine else Gateway(settings)
