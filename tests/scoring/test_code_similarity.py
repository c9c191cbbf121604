import ast

import pytest

from pytest_nlsense.scoring.code_similarity import code_similarity

REFERENCE = """
def process_data(streams):
    return {"alerts": [item for item in streams["vitals"] if item["bpm"] > 100]}
"""


def test_names_comments_and_layout_do_not_count():
    rewritten = '''
def run(data: dict) -> dict:
    """Keep the high readings."""
    return {
        'alerts': [x for x in data['vitals']  # all of them
                   if (x['bpm'] > 100)],
    }
'''
    assert code_similarity(rewritten, REFERENCE) == 1


def test_a_small_edit_is_more_similar_than_another_program():
    edited = code_similarity(REFERENCE.replace(">", ">="), REFERENCE)
    other = "import os\nwhile True:\n    print(os.getpid())"
    assert 0 <= code_similarity(other, REFERENCE) < 0.4 < 0.8 < edited < 1
    assert code_similarity(other, REFERENCE) == code_similarity(REFERENCE, other)


@pytest.mark.parametrize(
    "source",
    [
        "def (",
        "a\0",
        "'\ud800'",
        "(" * 5000,
        "-" * 100_000 + "1",
        "#" * 10**6,
    ],
    ids=["syntax", "null", "surrogate", "brackets", "signs", "long"],
)
def test_source_that_does_not_parse_has_no_similarity(source):
    assert code_similarity(source, REFERENCE) is None
    assert code_similarity(REFERENCE, source) is None


def test_a_chain_that_only_newer_pythons_parse():
    source = "a" + ".b" * 100_000
    try:
        ast.parse(source)
    except RecursionError:
        assert code_similarity(source, source) is None
    else:
        assert code_similarity(source, source) == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "source",
    ["", "x = '\\d'", "x = 0x" + "f" * 9000, "1" + "+1" * 1200, "\ufeffx = 1"],
    ids=["empty", "escape", "integer", "deep", "bom"],
)
def test_unusual_programs_have_similarity_one_with_themselves(source):
    assert code_similarity(source, source) == 1
