"""The generation log: the conversation that wrote one agent. An unfinished one can be resumed."""

from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from pytest_nlsense.atomic import write_text
from pytest_nlsense.gateway.finish_reasons import ending_of
from pytest_nlsense.result import Usage, total_usage

if TYPE_CHECKING:
    from pytest_nlsense.generate.settings import GenerationSettings

FORMAT = 1
LOG_FOLDER = "_log"
Messages = list[dict[str, Any]]


class Exchange(Struct, frozen=True):
    messages: Messages
    reply: str  # without its reasoning block
    finish_reason: str
    usage: Usage
    model: str | None = None  # as served
    seconds: float | None = None  # None if the reply came from a cache


class GenerationLog(Struct, frozen=True):
    format: int
    settings: dict[str, Any]
    finished: bool
    usage: Usage  # the total of the exchanges
    trial_usage: Usage  # the agent's own model calls, during trials
    exchanges: list[Exchange]
    refusal: str = ""  # the endpoint's error for a request that the strategy continued without
    left_out: str = ""  # an example call in the reply's code, which the agent's file does not have


def write_json(path: Path, data: object) -> None:
    text = msgspec.json.format(msgspec.json.encode(data)).decode()
    write_text(path, text + "\n", overwrite=True)


class Conversation:
    """The exchanges for one agent, saved to its log after every reply."""

    def __init__(self, path: Path, settings: "GenerationSettings") -> None:
        self.exchanges: list[Exchange] = []
        self.spent: list[Usage] = []  # in this run only
        self.refusal = ""
        self.left_out = ""
        self.reused_old_reply = False  # one that answered another version's wording
        self._path = path
        self._settings = settings
        self._stored_settings = settings.record
        self._trials: list[Usage] = []
        self._stored: list[Exchange] = []
        self._is_reworded = False

    def resume(self, description: str) -> None:
        """Load the replies of an unfinished log that has the same settings, if there is one.

        If another version wrote the log, its prompts cannot be compared with today's. The task's
        `description` then tells whether they were about the same task.
        """
        try:
            log = msgspec.json.decode(self._path.read_bytes(), type=GenerationLog)
        except (OSError, msgspec.DecodeError, UnicodeError):
            return
        if log.format != FORMAT or log.finished or self._settings.user_changes(log.settings):
            return
        # Release 0.1 also logged replies that the server broke off.
        self._stored = list(
            takewhile(lambda each: ending_of(each.finish_reason) != "failed", log.exchanges)
        )
        if not self._settings.has_same_prompts(log.settings) and _mentions(log, description):
            self._is_reworded = True
            # The log keeps its settings, so that it is still recognized after another outage.
            self._stored_settings = log.settings

    def replay(self, messages: Messages) -> Exchange | None:
        """Return the stored exchange for this request, if an interrupted run made it."""
        found = next((each for each in self._stored if each.messages == messages), None)
        if found is None and (found := self._reworded_exchange(messages)):
            self.reused_old_reply = True
        if found:
            self.exchanges.append(found)
        return found

    def add(self, exchange: Exchange) -> None:
        self.exchanges.append(exchange)
        self.spent.append(exchange.usage)
        self.save(finished=False)

    def add_trial(self, usage: Usage) -> None:
        self._trials.append(usage)
        self.spent.append(usage)

    def save(self, *, finished: bool) -> None:
        log = GenerationLog(
            format=FORMAT,
            settings=self._stored_settings,
            finished=finished,
            usage=total_usage(each.usage for each in self.exchanges),
            trial_usage=total_usage(self._trials),
            exchanges=self.exchanges,
            refusal=self.refusal,
            left_out=self.left_out,
        )
        write_json(self._path, log)

    def _reworded_exchange(self, messages: Messages) -> Exchange | None:
        """Return the stored exchange at this step, if only the wording of its prompts differs."""
        step = len(self.exchanges)
        if not self._is_reworded or step >= len(self._stored):
            return None
        stored = self._stored[step]
        return stored if _without_prompts(stored.messages) == _without_prompts(messages) else None


def _without_prompts(messages: Messages) -> Messages:
    return [m if m.get("role") == "assistant" else {"role": m.get("role")} for m in messages]


def _mentions(log: GenerationLog, text: str) -> bool:
    """Check whether a prompt in the log has `text` as whole lines, ignoring blank lines."""
    contents = (message.get("content") for each in log.exchanges for message in each.messages)
    return any(_lines(text) in _lines(str(content)) for content in contents)


def _lines(text: str) -> str:
    return "".join(f"\n{line.strip()}\n" for line in text.splitlines() if line.strip())
