"""Options and output that several commands share."""

import argparse
import json
import os
import re
import shlex
import sys
from collections.abc import Callable, Sequence
from typing import Any

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.text import printable, printable_json


def add_pack(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pack",
        metavar="DIR",
        action="append",
        help="a folder with tasks/, or `builtin`; repeatable "
        "(default: the current folder if it is a pack, otherwise the built-in pack)",
    )


def add_suite(parser: argparse.ArgumentParser) -> None:
    about = "core (the default), perception or all; repeatable"
    parser.add_argument("--suite", metavar="NAME", action="append", help=about)


def add_endpoint(add: Callable[..., object]) -> None:
    """Add the endpoint options, using the `add_argument` method of a parser or a group."""
    add("--api-url", metavar="URL", help="an OpenAI-compatible endpoint (OPENAI_BASE_URL)")
    add("--api-key", metavar="KEY", help="the endpoint's API key, if it needs one (OPENAI_API_KEY)")
    add(
        "--cache", metavar="FILE", help="a reply cache to reuse across runs; with no URL, replay it"
    )


def parse_generation_config(text: str) -> dict[str, Any]:
    """Parse a JSON object, or `name=value,name=value`."""
    text = text.strip()
    try:
        if text.startswith("{"):
            return dict(json.loads(text))
        pairs = [pair.split("=", 1) for pair in re.split(r",(?=\s*\w+\s*=)", text) if pair]
        return {name.strip(): _parse_value(value.strip()) for name, value in pairs}
    except ValueError:
        raise NlsenseError(
            """--generation-config takes a JSON object, as in '{"max_tokens": 64}', """
            "or pairs, as in max_tokens=64,temperature=0.5."
        ) from None


def _parse_value(text: str) -> Any:
    try:
        return json.loads({"True": "true", "False": "false", "None": "null"}.get(text, text))
    except ValueError:
        return text


def print_json(data: Any) -> None:
    """Print JSON as ASCII, so that it is the same in any terminal or pipe."""
    print(printable_json(json.dumps(data, indent=2)))


def warn(message: str) -> None:
    print(f"nlsense: warning: {printable(message)}", file=sys.stderr)


def pack_options(packs: Sequence[str] | None, option: str = "--nlsense-pack") -> list[str]:
    """Return the options that pass the same packs to a suggested command."""
    return [word for pack in packs or () for word in (option, pack)]


def command_line(words: Sequence[str]) -> str:
    """Quote a command for pasting into this system's shell."""
    if os.name == "nt":
        import subprocess

        return printable(subprocess.list2cmdline(words))
    return printable(shlex.join(words))
