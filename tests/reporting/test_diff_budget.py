from report_samples import case

from pytest_nlsense.reporting.html.diff_budget import DiffBudget


def allowed(cases):
    budget = DiffBudget(cases)
    return [budget.allows(each) for each in cases]


def test_a_small_run_gets_every_table():
    assert all(allowed([case(f"t{n}", 0.5, expected={"s": [0] * 150}) for n in range(450)]))


def test_a_large_run_spreads_its_tables_and_includes_every_perfect_case():
    items = {"s": [0] * 400}
    tables = allowed([case(f"t{n}", 1 - n % 2 / 2, expected=items) for n in range(2000)])
    assert all(tables[::2])
    assert 190 <= sum(tables[1::2]) <= 200
    assert sum(tables[1801::2]) >= 10
