from projects import write

from pytest_nlsense.case.context import open_catalog
from pytest_nlsense.data.timeline import build_timeline

TASK = """
    nlsense: 1
    description: Three inputs, and too many items to build at once.
    inputs:
      even: {source: even.csv, time: {field: n}, fields: {n: number}}
      odd: {source: odd.jsonl, time: {field: n}}
      table: {sample: false, items: [first, second]}
    outputs: {out: {items: []}}
"""


def test_a_long_timeline_gives_its_items_by_index_slice_and_iteration(tmp_path):
    files = {
        "tasks/long.yaml": TASK,
        "raw_data/even.csv": "n\n" + "".join(f"{n}\n" for n in range(0, 12_000, 2)),
        "raw_data/odd.jsonl": "".join(f'{{"n": {n}}}\n' for n in range(1, 12_000, 2)),
    }
    registry, catalog = open_catalog(write(tmp_path, files))
    items = build_timeline(catalog.find("long").require(), 0, registry.sources).items
    expected = ["first", "second", *({"n": n} for n in range(12_000))]
    assert not isinstance(items, list)
    assert list(items) == expected and items == expected and items != expected[1:]
    for index in (0, 3, -1, slice(1, 6), slice(2, 10, 2), slice(5, 5)):
        assert items[index] == expected[index]
