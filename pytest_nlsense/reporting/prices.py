"""Read a prices file: a YAML mapping from a model's name to its price for a million tokens."""

from pathlib import Path
from typing import Any, NoReturn

from pytest_nlsense.decoding import DecodingError, decode_text
from pytest_nlsense.errors import NlsenseError, TaskError, did_you_mean
from pytest_nlsense.reporting.cost import Price, Prices
from pytest_nlsense.tasks.yaml_tree import MAX_BYTES, LocatedMapping, parse
from pytest_nlsense.text import shown_path

_EXAMPLE = "Write a line for each model, such as `my-model: {input: 0.15, output: 0.60}`."
_KEYS = Price.__struct_fields__
_MAX_PRICE = 1e12


def read_prices(path: Path) -> Prices:
    name = shown_path(path)
    document = _read_yaml(path, name)
    if not isinstance(document, LocatedMapping):
        _fail(name, 1, f"this is not a mapping of models to prices. {_EXAMPLE}")
    currency = document.pop("currency", "USD")
    if not isinstance(currency, str) or not currency.isprintable() or not 0 < len(currency) <= 12:
        _fail(name, document.lines["currency"], "`currency` must be a short name, such as EUR.")
    if not document:
        _fail(name, document.line, f"the file has no prices. {_EXAMPLE}")
    return Prices(
        currency,
        {model: _price(entry, name, document.lines[model]) for model, entry in document.items()},
    )


def _read_yaml(path: Path, name: str) -> Any:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise NlsenseError(f"The prices file {name} is over 4 MiB. List only your models.")
        return parse(decode_text(data), name)
    except OSError as error:
        raise NlsenseError(f"Cannot read the prices file {name}: {error.strerror}.") from None
    except DecodingError as error:
        _fail(name, error.line, f"{error}. Save it as UTF-8.")
    except TaskError as error:
        raise NlsenseError(str(error)) from None


def _price(entry: Any, name: str, line: int) -> Price:
    if not isinstance(entry, LocatedMapping):
        _fail(name, line, f"a model needs an `input` and an `output` price. {_EXAMPLE}")
    for key, value in entry.items():
        if key not in _KEYS:
            _fail(
                name, entry.lines[key], f"unknown key {key!r}. {did_you_mean(key, _KEYS, 'keys')}"
            )
        if type(value) not in (int, float) or not 0 <= value < _MAX_PRICE:
            _fail(
                name,
                entry.lines[key],
                f"`{key}` is {value!r:.40}. Write the price of a million tokens as a plain number "
                "from 0, such as 0.15.",
            )
    if missing := [key for key in _KEYS if key not in entry]:
        _fail(name, line, f"this model has no `{missing[0]}` price. Write 0 if it is free.")
    return Price(float(entry["input"]), float(entry["output"]))


def _fail(name: str, line: int, problem: str) -> NoReturn:
    raise NlsenseError(f"{name}:{line}: {problem}") from None
