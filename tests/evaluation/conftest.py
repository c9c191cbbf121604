import os

import pytest
from model_fixtures import dead_url, plain_environment, serve, stack  # noqa: F401


@pytest.fixture
def piqa_dir():
    folder = os.path.join(os.environ.get("NLSENSE_DATA_DIR", ""), "piqa")
    if "NLSENSE_DATA_DIR" not in os.environ or not os.path.isdir(folder):
        pytest.skip("PIQA is not shipped: set NLSENSE_DATA_DIR to a folder that holds piqa/")
    return os.path.abspath(folder)
