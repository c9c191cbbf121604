"""The one place in a run that has the key, the reply store and the limit on requests in flight."""

import threading
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from pytest_nlsense.gateway.endpoint import Call, ModelFault, ModelRefusal, Reply, settle
from pytest_nlsense.gateway.settings import NO_MODEL, ModelSettings
from pytest_nlsense.result import Usage
from pytest_nlsense.text import printable, shorten

if TYPE_CHECKING:
    from concurrent.futures import Future

    from pytest_nlsense.gateway.client import Client
    from pytest_nlsense.gateway.relay import RelayServer
    from pytest_nlsense.gateway.reply_cache import ReplyStore

STORE_NAME = "replies.sqlite"
_CLOSED = "The gateway has been closed."


class Completion(Struct, frozen=True):
    text: str  # less its reasoning
    finish_reason: str  # "length" when it was cut short
    usage: Usage


class _Job(Struct, frozen=True):
    """A request that is queued or in flight, and all who wait for it."""

    key: bytes
    model: str
    call: Call
    waiters: list[Any]  # of Future[Reply]


class Gateway:
    """Thread-safe. Its store, client and threads start with the first request."""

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
        self._jobs: dict[bytes, _Job] = {}
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._senders = 0
        self._closed = False
        if resume and settings.cache and settings.api_url:
            self._fill_cache()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def submit(self, call: Call) -> "Future[Reply]":
        from concurrent.futures import Future

        future: Future[Reply] = Future()
        model = self.settings.model_for(call.kind)
        if model is None:
            future.set_result(Reply(unconfigured=True))
            return future
        call = self._configured(call)
        key = _key(model, call)
        try:
            with self._lock:
                reply = self._stored_or_queued(key, model, call, future)
        except ModelFault as fault:
            reply = Reply(fault=str(fault))
        if reply:
            future.set_result(reply)
        return future

    def chat(
        self, messages: Sequence[Mapping[str, Any]], *, repeat: int = 0, **params: Any
    ) -> Completion:
        """Ask, and wait. The generation config overrides `params`.

        Raises ModelRefusal if this request is refused, and ModelFault if the endpoint is at fault.
        """
        from pytest_nlsense.runtime.llm import without_reasoning

        request = params | {"messages": [dict(message) for message in messages]}
        reply = self.submit(Call("chat/completions", request, repeat)).result()
        if reply.fault or reply.unconfigured:
            raise ModelFault(reply.fault or NO_MODEL)
        whole = msgspec.json.decode(reply.body)
        if reply.status != 200:
            said = shorten(printable(whole["error"]["message"]), 300)
            raise ModelRefusal(f"The model refused the request with HTTP {reply.status}: {said}")
        choice = whole["choices"][0]
        return Completion(
            without_reasoning(choice["message"]["content"] or ""),
            choice["finish_reason"],
            Usage(1, int(reply.stored), reply.prompt_tokens, reply.completion_tokens),
        )

    def serve_workers(self) -> str:
        """A secret ticket with which processes on this machine can `relay.connect`."""
        from pytest_nlsense.gateway.relay import RelayServer

        with self._lock:
            self._relay = self._relay or RelayServer(self)
            return self._relay.ticket

    def close(self) -> None:
        """End the requests in flight, and close the store."""
        with self._lock:
            self._closed = True
            jobs, self._jobs = list(self._jobs.values()), {}
            while self._stores:
                self._stores.pop().close()
        for part in (self._relay, self._client):
            if part:
                part.close()
        for _ in range(self._senders):
            self._queue.put(None)
        for job in jobs:
            for waiter in job.waiters:
                settle(waiter, Reply(fault=_CLOSED))

    def _fill_cache(self) -> None:
        """A resumed case asks nothing, and yet the cache must be able to replay it."""
        from pytest_nlsense.gateway.reply_cache import ReplyStore

        own, cache = self._store_path, Path(self.settings.cache or "")
        if own and own.is_file() and own.resolve() != cache.resolve():
            with closing(ReplyStore(own)) as earlier, closing(ReplyStore(cache)) as store:
                store.put_all(earlier)

    def _configured(self, call: Call) -> Call:
        config = self.settings.generation_config
        if not config or not call.route.endswith("completions"):
            return call
        params = call.params | config
        if "max_tokens" in config or "max_completion_tokens" in config:
            for name in {"max_tokens", "max_completion_tokens"} - config.keys():
                params.pop(name, None)
        if params.get("stream"):
            params.setdefault("stream_options", {"include_usage": True})
        return replace(call, params={name: v for name, v in params.items() if v is not None})

    def _stored_or_queued(
        self, key: bytes, model: str, call: Call, future: "Future[Reply]"
    ) -> Reply | None:
        if self._closed:
            raise ModelFault(_CLOSED)
        if job := self._jobs.get(key):
            job.waiters.append(future)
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
        self._jobs[key] = job = _Job(key, model, call, [future])
        self._queue.put(job)
        if self._senders < min(len(self._jobs), self.settings.concurrency):
            self._senders += 1
            threading.Thread(
                target=self._send_all, args=[self._client], name="nlsense-gateway", daemon=True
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

    def _send_all(self, client: "Client") -> None:
        while job := self._queue.get():
            with self._lock:
                if self._closed or all(waiter.cancelled() for waiter in job.waiters):
                    self._jobs.pop(job.key, None)
                    continue
            try:
                reply = client.ask(job.model, job.call)
                with self._lock:
                    for store in self._stores if reply.status == 200 else ():
                        store.put(job.key, job.model, reply)
            except ModelFault as fault:
                reply = Reply(fault=str(fault))
            except Exception as error:  # the waiters must hear; its text might hold the key
                reply = Reply(fault=f"The gateway failed with {type(error).__name__}.")
            with self._lock:
                self._jobs.pop(job.key, None)
            for waiter in job.waiters:
                settle(waiter, reply)
                reply = replace(reply, stored=reply.status == 200)


def _key(model: str, call: Call) -> bytes:
    import hashlib

    params = {name: v for name, v in call.params.items() if not name.startswith("stream")}
    digest = hashlib.sha256(
        msgspec.json.encode([model, call.route, call.repeat, params], order="sorted")
    )
    if call.upload:
        digest.update(call.upload.data)
    return digest.digest()
