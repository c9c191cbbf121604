"""Load and render the prompt templates, which the user's own files can override."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from pytest_nlsense.atomic import write_text
from pytest_nlsense.decoding import decode_or_warn
from pytest_nlsense.errors import NlsenseError, did_you_mean

BUILT_IN = Path(__file__).with_name("templates")
# The built-in templates of release 0.1.0, which must never be edited: see `digest_in_0_1`.
_BUILT_IN_0_1 = Path(__file__).with_name("templates_0_1.json")


class Templates:
    """Jinja templates by file name. A file in `folder` replaces the built-in one of its name."""

    def __init__(self, folder: Path | None = None, built_in: Path = BUILT_IN) -> None:
        import jinja2

        self._folder = folder
        self._user_texts = _read(folder) if folder else {}
        self._texts = _read(built_in) | self._user_texts
        self._jinja = jinja2.Environment(
            loader=jinja2.DictLoader(self._texts),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
        )
        self._jinja.filters["python"] = python_literal

    def __contains__(self, name: str) -> bool:
        return name in self._texts

    def digest(self) -> str:
        """Hash all the templates in use."""
        return _digest(self._texts)

    def user_digest(self) -> str | None:
        """Hash only the user's templates, if there are any."""
        return _digest(self._user_texts) if self._user_texts else None

    def digest_in_0_1(self) -> str:
        """Return what `digest` was in release 0.1.0, given the same user's templates.

        That release stored no `user_digest`, so this is how to tell whether they have changed.
        """
        return _digest(json.loads(_BUILT_IN_0_1.read_bytes()) | self._user_texts)

    def render(self, name: str, /, **values: Any) -> str:
        import jinja2

        try:
            return self._jinja.get_template(name).render(values).strip()
        except jinja2.TemplateNotFound as error:
            hint = did_you_mean(str(error.name), self._texts, "templates")
            raise NlsenseError(
                f"There is no template {error.name}. {hint} To add one, use --templates DIR."
            ) from None
        except jinja2.TemplateSyntaxError as error:
            location = f"{self._display_path(error.name or name)}, line {error.lineno}"
            raise NlsenseError(f"The template {location}: {error.message}") from None
        except Exception as error:  # a template can run any expression
            raise NlsenseError(
                f"The template {self._display_path(name)}, or one that it includes, failed: "
                f"{error}. It can use {', '.join(values)}."
            ) from None

    def _display_path(self, name: str) -> str:
        is_users = self._folder and (self._folder / name).exists()
        return os.path.join(self._folder or "", name) if is_users else name


def python_literal(value: str | list[str]) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(python_literal, value))}]"
    return repr(value) if '"' in value or "'" in value else f'"{repr(value)[1:-1]}"'


def copy_templates(folder: Path) -> list[str]:
    """Copy the built-in templates that `folder` lacks, and return their names."""
    return [name for name, text in _read(BUILT_IN).items() if write_text(folder / name, text)]


def _digest(texts: dict[str, str]) -> str:
    return hashlib.sha256(json.dumps(texts, sort_keys=True).encode()).hexdigest()[:16]


def _read(folder: Path) -> dict[str, str]:
    try:
        files = [path for path in sorted(folder.iterdir()) if path.suffix in (".md", ".jinja")]
        texts = {path.name: decode_or_warn(path.read_bytes(), str(path)) for path in files}
    except OSError as error:
        problem = f"{error.filename} cannot be read: {error.strerror}."
    else:
        if texts:
            return {name: text.replace("\r\n", "\n") for name, text in texts.items()}
        problem = f"{folder} contains no templates."
    raise NlsenseError(f"{problem} `nlsense generate --copy-templates DIR` makes a set to edit.")
