import subprocess
import sys

import pytest
from rich.pretty import pretty_repr

from pytest_nlsense.errors import NlsenseError
from pytest_nlsense.gateway.settings import model_settings

URL = "http://127.0.0.1:1/v1"


def test_nothing_is_configured_by_default_whatever_other_programs_set(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "not a url")
    monkeypatch.setenv("OPENAI_API_KEY", "é")
    settings = model_settings()
    assert (settings.configured, settings.name, settings.concurrency) == (False, None, 8)


def test_options_win_over_the_environment_for_each_kind(monkeypatch):
    monkeypatch.setenv("NLSENSE_MODEL", "env-text, audio=env-audio")
    monkeypatch.setenv("OPENAI_BASE_URL", URL)
    monkeypatch.setenv("OPENAI_API_KEY", "env-key\n")
    settings = model_settings(["org/text:7b", "Image=eyes"])
    assert settings.models == {"text": "org/text:7b", "audio": "env-audio", "image": "eyes"}
    assert settings.model_for("embedding") == settings.name == "org/text:7b"
    assert (settings.api_url, settings.api_key) == (URL, "env-key")
    assert model_settings(api_key="given").api_key == "given"


def test_no_view_of_the_settings_shows_a_secret():
    settings = model_settings(["m"], "https://me:secret1@example.com/v1?key=secret2", "secret3")
    assert settings.public()["api_url"] == "https://example.com/v1"
    assert "secret" not in f"{settings} {settings!r} {settings.public()} {pretty_repr(settings)}"


def test_the_fingerprint_changes_only_with_settings_that_affect_answers():
    def fingerprint(models=("m",), url=URL, **more):
        return model_settings(models, url, **more).fingerprint()

    assert fingerprint() == fingerprint(url=None, cache="c", api_key="k", concurrency=2)
    assert fingerprint() == fingerprint(generation_config={"timeout": 5})
    assert fingerprint() != fingerprint(["m", "image=i"])
    assert fingerprint() != fingerprint(generation_config={"temperature": 1})


def test_the_generation_config_is_split_between_client_and_model():
    config = {"max_new_tokens": 9, "timeout": 5, "retries": 1, "extra_body": {"top_k": 2}}
    settings = model_settings(["m"], URL, generation_config=config)
    assert settings.generation_config == {"max_tokens": 9, "top_k": 2}
    assert (settings.timeout, settings.retries) == (5, 1)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"api_url": None}, "no default host"),
        ({"api_url": "localhost:8000"}, "http:// or https://"),
        ({"api_url": "http://me:secret@host:port/"}, "http:// or https://"),
        ({"api_url": "sk-secret"}, "http:// or https://"),
        ({"api_key": "sk-secret\nmore"}, "line break"),
        ({"models": ["imgae=x"]}, "Did you mean 'image'"),
        ({"models": ["image="]}, "names no model"),
        ({"concurrency": 0}, "positive integer"),
        ({"cache": "."}, "is a folder"),
        ({"generation_config": {"model": "x"}}, "cannot set 'model'"),
        ({"generation_config": {"timeout": "soon"}}, "must be a number"),
        ({"generation_config": {"stop": object()}}, "JSON values"),
    ],
)
def test_a_bad_value_is_explained(values, message):
    with pytest.raises(NlsenseError, match=message) as raised:
        model_settings(**{"models": ["m"], "api_url": URL} | values)
    assert "secret" not in str(raised.value)


def test_an_unused_gateway_and_proxy_import_and_start_nothing():
    code = """if True:
        import sys, threading
        from pytest_nlsense.gateway import proxy
        from pytest_nlsense.gateway import gateway
        from pytest_nlsense.gateway import settings
        with gateway.Gateway(settings.model_settings(["m"], "http://127.0.0.1:1")) as endpoint:
            proxy.Proxy(endpoint, repeat=0, max_calls=1).close()
            assert threading.active_count() == 1
        import pytest_nlsense.evaluation.piqa
        heavy = {"sqlite3", "http.client", "ssl", "httpx", "h11", "python_multipart", "pooch"}
        heavy.add("multiprocessing.connection")
        print(sorted(heavy & set(sys.modules)))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
