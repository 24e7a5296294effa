import pytest

import xlhyper
from tests.support.shared import SHARED, cases, needs_shared


def test_every_worked_example_holds_to_the_last_bit():
    examples = cases("worked_examples.json")
    answers = [getattr(xlhyper, example["function"].lower())(*example["args"]) for example in examples]
    assert answers == [example["value"] for example in examples]


@needs_shared
def test_the_test_values_of_other_libraries():
    functions = {"pmf": xlhyper.hyper_exact, "cdf": xlhyper.hyper_atmost, "sf": xlhyper.hyper_atleast}
    for case in cases("outside_vectors.json", SHARED / "cases"):
        answer = functions[case["kind"]](case["N"], case["K"], case["n"], case["k"] + (case["kind"] == "sf"))
        assert answer == pytest.approx(case["value"], rel=case["rel_tol"], abs=0), case


def test_all_of_karstens_table():
    table = cases("karsten_2022_sources.json")
    ours = [xlhyper.sources_needed(row["deck_size"], row["lands"], row["cost"], game=row["game"]) for row in table]
    assert ours == [row["computed"] for row in table]
    differing = [(row["deck_size"], row["cost"]) for row, n in zip(table, ours, strict=True) if n != row["published"]]
    assert (len(table), differing) == (76, [(80, "4C")])


@pytest.mark.parametrize(("cost", "published"), [("R", 14), ("1RR", 18), ("RR", 21), ("2RR", 16), ("RRR", 23)])
def test_karstens_best_known_figures(cost, published):
    assert xlhyper.sources_needed(60, 25, cost) == published
