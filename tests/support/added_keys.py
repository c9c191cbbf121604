"""Compare what a later release writes with what an earlier one stored."""


def assert_contains(new, old, path="."):
    """Check that `new` has every value of `old`. A later release may add keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert key in new, f"{path}/{key}"
            assert_contains(new[key], value, f"{path}/{key}")
    elif isinstance(old, list):
        for index, pair in enumerate(zip(new, old, strict=True)):
            assert_contains(*pair, f"{path}/{index}")
    else:
        assert new == old, path
