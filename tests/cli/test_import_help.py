"""Each source of `nlsense import` has an example in its own help."""

import pytest

from pytest_nlsense.cli import main


@pytest.mark.parametrize("source", ["chainstream", "chainstream-log"])
def test_the_help_has_an_example(source, capsys):
    with pytest.raises(SystemExit):
        main(["import", source, "--help"])
    assert f"\nexample:\n  nlsense import {source} " in capsys.readouterr().out
