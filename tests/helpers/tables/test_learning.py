"""Splitting, fitting and cross-validation: honest scores, and defaults that are safe."""

import sys
import warnings

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix
from sklearn.preprocessing import StandardScaler

from helpers import Run, datasets, delta_rule, explorers, perceptron_rule, plots, tables
from helpers.tables import coding


@pytest.fixture
def people():
    """Sorted by class, which is the worst order to learn in."""
    random = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "income": random.normal(30_000, 8_000, 200),
            "age": random.integers(20, 70, 200),
            "home": random.choice(["own", "rent", "None"], 200),
        }
    )
    merit = table["income"] + 8_000 * (table["home"] == "own")
    table["approved"] = np.where(merit > merit.quantile(0.3), "yes", "no")
    return table.sort_values("approved", ignore_index=True)


def test_a_split_is_shuffled_stratified_and_repeatable(people):
    data = tables.split(people, "approved")
    assert sorted([*data.train_rows, *data.test_rows]) == list(range(200))
    assert (len(data.y_test), (data.y_test == "no").sum()) == (50, 15)
    assert set(data.y_train[:20]) == {"yes", "no"}
    assert data.y_test.tolist() == people["approved"].iloc[data.test_rows].tolist()
    assert (tables.split(people, "approved").test_rows == data.test_rows).all()
    assert set(tables.split(people, "approved", seed=1).test_rows) != set(data.test_rows)


def test_scaling_agrees_with_scikit_learn(people):
    data = tables.split(people, "approved")
    numbers = people[["income", "age"]].to_numpy()
    scaler = StandardScaler().fit(numbers[data.train_rows])
    np.testing.assert_allclose(data.X_test[:, :2], scaler.transform(numbers[data.test_rows]))
    assert data.input_names == ["income", "age", "home = None", "home = own", "home = rent"]
    assert (data.X_test[:, 3] == (people["home"].iloc[data.test_rows] == "own")).all()


def test_held_out_rows_have_no_effect_on_training(people):
    data = tables.split(people, "approved")
    people.loc[data.test_rows, ["income", "home"]] = [1e9, "boat"]
    changed = tables.split(people, "approved")
    np.testing.assert_array_equal(changed.X_train, data.X_train)
    np.testing.assert_array_equal(tables.fit(changed).run.history, tables.fit(data).run.history)


def test_the_table_is_unchanged_and_the_split_is_frozen(people):
    before = people.copy()
    data = tables.split(people, "approved")
    pd.testing.assert_frame_equal(people, before)
    with pytest.raises(ValueError, match="read-only"):
        data.X_train[0, 0] = 1


def test_dropped_rows_are_counted_aloud(people, capsys):
    people.loc[:2, "income"] = np.nan
    people.loc[2:3, "approved"] = None
    data = tables.split(people, "approved")
    assert capsys.readouterr().out == (
        "Dropped 4 of 200 rows for missing values (income: 3, approved: 2).\n"
    )
    assert sorted([*data.train_rows, *data.test_rows]) == list(range(4, 200))


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("name", [f"person {i}" for i in range(200)]),
        ("column 1", range(200)),
        ("CustomerID", [7 * i for i in range(200)]),
        ("day", ["05/01/2024", "5 Jan 2024"] * 100),
        ("day", pd.date_range("2024", periods=200)),
        ("notes", ["late"] + [None] * 199),
    ],
)
def test_useless_columns_are_left_out_aloud(people, capsys, name, cells):
    data = tables.split(people.assign(**{name: cells}), "approved")
    assert f"Left out column {name!r}" in capsys.readouterr().out
    np.testing.assert_array_equal(data.X_train, tables.split(people, "approved").X_train)


ID_NAMES = [
    *("id", "ID", "customerid", "CustomerID", "customer_id", "ID_number", "PassengerId", "uid"),
    *("key", "pk", "idx", "index", "rownames", "RowNumber", "row_num", "serial", "SerialNo"),
    *("S.No", "Nr", "patnr", "empno", "record", "case", "patient", "subject", "account_number"),
    *("invoice_code", "obs", "#", "Unnamed: 0", "level_0"),
]


@pytest.mark.parametrize("name", [*ID_NAMES, "column 1"])
def test_an_id_cannot_give_sorted_noise_away(name, capsys):
    random = np.random.default_rng(0)
    ids = np.sort(random.choice(np.arange(1000, 2400), 200, replace=False))
    table = pd.DataFrame({name: ids, "a": random.normal(size=200), "y": np.arange(200) < 100})
    assert tables.split(table.sample(frac=1, random_state=0), "y").input_names == ["a"]
    assert f"Left out column {name!r}" in capsys.readouterr().out


RANDOM = np.random.default_rng(4)
SCATTERED = RANDOM.choice(np.arange(100_000, 90_000_000), 200, replace=False)


@pytest.mark.parametrize(
    ("name", "cells", "fate"),
    [
        ("column 1", SCATTERED, "Left out"),
        ("userid", SCATTERED, "Left out"),
        ("patient_id", np.arange(200) // 4, "Left out"),
        ("Lfd", np.arange(200), "Left out"),
        ("Matrikel", RANDOM.permutation(np.arange(7000, 7300))[:200], "is an input, though"),
        ("Reynolds number", SCATTERED, "is an input, though"),
        ("year", np.arange(1820, 2020), "is an input, though"),
        ("Dose (mg)", np.arange(200), "is an input, though"),
        ("x", np.arange(1, 201), "is an input, though"),
        ("population", np.sort(SCATTERED), ""),
        ("amount_paid", SCATTERED, ""),
        ("uric acid", RANDOM.integers(150, 600, 200), ""),
        ("price_index", RANDOM.integers(80, 900, 200), ""),
        ("number", RANDOM.integers(1, 40, 200), ""),
        ("genre_id", RANDOM.integers(1, 6, 200), ""),
        ("column 1", SCATTERED // 1000 * 1000, ""),
        ("column 1", RANDOM.integers(20, 70, 200), ""),
    ],
)
def test_a_measurement_is_kept_and_a_doubt_is_spoken(name, cells, fate, capsys):
    table = pd.DataFrame({name: cells, "column 2": np.linspace(0, 1, 200), "y": [0, 1] * 100})
    assert (name in tables.split(table, "y").input_names) == (fate != "Left out")
    said = capsys.readouterr().out
    assert fate in said if fate else not said


def test_a_wide_fit_is_shown_without_a_diagnosis(people, monkeypatch):
    result = tables.fit(tables.split(people, "approved"))
    monkeypatch.setattr(Run, "outcome", property(lambda _: pytest.fail("slow on wide tables")))
    assert "right" in repr(result)


def test_named_inputs_are_used_but_their_categories_are_capped(people, capsys):
    table = people.assign(id=range(200), name=[f"person {i}" for i in range(200)])
    assert tables.split(table, "APPROVED", inputs="id").input_names == ["id"]
    assert len(tables.split(table, "approved", inputs=["name"]).input_names) == 50
    assert "50 commonest" in capsys.readouterr().out


def test_a_coded_table_past_the_limit_is_refused(people, monkeypatch):
    monkeypatch.setattr(coding, "MAX_CODED_CELLS", 999)
    with pytest.raises(ValueError, match="200 rows of 5 inputs"):
        tables.split(people, "approved")


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({}, {"target": "aproved"}, "Did you mean 'approved'.*'income', 'age', 'home'"),
        ({}, {"inputs": ["wage"]}, "no column 'wage'"),
        ({}, {"inputs": ["age", "approved"]}, "cannot be an input"),
        ({}, {"test_share": 25}, "between 0 and 1"),
        ({}, {"test_share": None}, "between 0 and 1"),
        ({}, {"inputs": 3}, "no column 3"),
        ({}, {"target": "home"}, "has 3.*add positive='None'"),
        ({}, {"positive": "maybe"}, "labels are 'no', 'yes'"),
        ({}, {"regression": True}, "needs a target that holds numbers"),
        ({"approved": [1, 2, 3, 4] * 50}, {}, "positive=1.*regression=True"),
        ({"approved": "yes"}, {}, "nothing to learn"),
        ({"approved": None}, {}, "0 complete rows"),
        ({"age": np.inf}, {}, "'age' holds an infinite"),
        (
            {"age": ["20", "30", "40", "old"] * 50},
            {},
            "'age' holds numbers that are stored as text",
        ),
    ],
)
def test_a_bad_request_names_its_cause(people, change, options, message):
    with pytest.raises(ValueError, match=message):
        tables.split(people.assign(**change), **{"target": "approved", **options})


@pytest.mark.parametrize("rule", [delta_rule, perceptron_rule])
@pytest.mark.parametrize("labels", [("no", "yes"), (False, True), (-1, 1), (2023, 2024)])
def test_any_two_labels_are_learnt(people, rule, labels):
    people["approved"] = people["approved"].map({"no": labels[0], "yes": labels[1]})
    result = tables.fit(tables.split(people, "approved"), rule)
    assert result.score >= 0.9
    assert (result.baseline, result.baseline_answer) == (0.7, labels[1])
    expected = confusion_matrix(result.split.y_test, result.predictions)
    np.testing.assert_array_equal(result.confusion, expected)
    assert result.score == np.trace(expected) / 50


def test_columns_of_other_pandas_types(people):
    plain = tables.split(people, "approved")
    for table in (
        people.convert_dtypes(),
        people.astype(object),
        people.astype({"home": "category"}),
    ):
        data = tables.split(table.set_axis([0] * 200), "approved")
        np.testing.assert_array_equal(data.X_train, plain.X_train)
        assert tables.fit(data).score == tables.fit(plain).score


def test_one_class_against_the_rest():
    data = tables.split(datasets.table("penguins"), "species", positive="adelie")
    result = tables.fit(data)
    assert (data.classes, data.positive) == ((False, True), "Adelie")
    assert data.y_train.sum() + data.y_test.sum() == 151
    assert result.score > 0.95


def test_new_rows_are_prepared_as_the_training_rows_were(people, capsys):
    result = tables.fit(tables.split(people, "approved"))
    data = result.split
    held_out = people.iloc[data.test_rows, ::-1].rename(columns=str.upper)
    np.testing.assert_array_equal(data.prepare(held_out), data.X_test)
    np.testing.assert_array_equal(result.predict(held_out), result.predictions)

    row = {"income": 60_000, "age": 40, "home": " OWN"}
    assert result.predict(row).tolist() == ["yes"]
    assert data.prepare(row)[0, 2:].tolist() == [0, 1, 0]
    assert data.prepare(row | {"home": "boat"})[0, 2:].tolist() == [0, 0, 0]
    assert "no input for 'boat'" in capsys.readouterr().out
    for change, message in ({"age": None}, "no value in row 0"), ({"age": "old"}, "holds 'old'"):
        with pytest.raises(ValueError, match=message):
            result.predict(row | change)


def test_regression_comes_close_to_least_squares(people):
    noise = np.random.default_rng(1).normal(0, 1_000, 200)
    people["price"] = 1e9 + 2 * people["income"] - 500 * people["age"] + noise
    data = tables.split(people, "price")
    result = tables.fit(data)
    best = LinearRegression().fit(data.X_train, data.y_train).predict(data.X_test)
    assert result.score == pytest.approx(np.sqrt(np.mean((best - data.y_test) ** 2)), rel=0.02)
    assert result.baseline == pytest.approx(
        np.sqrt(np.mean((data.y_train.mean() - data.y_test) ** 2))
    )
    assert "always the mean" in repr(result)
    with pytest.raises(ValueError, match="Use delta_rule"):
        tables.fit(data, perceptron_rule)


@pytest.mark.parametrize("trouble", ["outlier", "rare", "copies", "wide", "constant"])
def test_the_default_rate_is_safe(people, trouble):
    random = np.random.default_rng(2)
    row = tables.split(people, "approved").train_rows[0]
    extra = {
        "outlier": np.where(np.arange(200)[:, None] == row, 1e12, random.normal(size=(200, 10))),
        "rare": random.choice(list("abcdefgh"), (200, 5), p=[0.93] + [0.01] * 7),
        "copies": np.tile(people[["income"]], 100),
        "wide": random.normal(size=(200, 300)),
        "constant": np.full((200, 1), 0.1),
    }[trouble]
    result = tables.fit(tables.split(people.join(pd.DataFrame(extra).add_prefix("x")), "approved"))
    assert result.run.loss.max() == result.run.loss[0]
    assert result.run.mistakes[-1] <= 15
    assert trouble == "wide" or result.score >= 0.85


def test_a_rate_that_diverges_is_reported(people):
    assert "diverged" in repr(tables.fit(tables.split(people, "approved"), learning_rate=5))


def test_folds_hold_each_row_out_once_in_fair_shares():
    y = np.repeat([0, 1, 2], [50, 30, 23])
    pairs = tables.folds(y)
    assert sorted(np.concatenate([held_out for _, held_out in pairs])) == list(range(103))
    for training, held_out in pairs:
        assert sorted([*training, *held_out]) == list(range(103))
        assert np.bincount(y[held_out]).tolist() in ([5, 3, 2], [5, 3, 3])
        assert len(set(y[training[:20]])) > 1
    assert set(pairs[0][1]) != set(tables.folds(y, seed=1)[0][1])
    with pytest.raises(ValueError, match="3 rows cannot make 10 folds"):
        tables.folds([0, 1, 0])


def test_loans_by_cross_validation():
    loans = datasets.table("loans")
    delta = tables.cross_validate(loans, "credit_risk")
    perceptron = tables.cross_validate(loans, "credit_risk", perceptron_rule)
    assert delta.baseline == pytest.approx(0.7)
    assert 0.74 <= delta.score <= 0.77
    assert 0.65 <= perceptron.score < delta.score


def test_random_labels_score_no_better_than_chance():
    random = np.random.default_rng(3)
    table = pd.DataFrame(random.normal(size=(120, 100))).assign(y=[0, 1] * 60)
    assert tables.cross_validate(table, "y", k=4, epochs=20).score < 0.62


@pytest.mark.parametrize("spend", ["87", "NA"])
def test_no_row_is_dropped_for_its_category(tmp_path, spend):
    rows = [f"{region},{n % 3 + 3}G,{n % 7},{n % 2}" for n, region in enumerate(["NA", "EU"] * 9)]
    lines = ["region,network,spend,y", f"EU,3G,{spend},1", *rows]
    (tmp_path / "t.csv").write_text("\n".join(lines))
    data = tables.split(tables.read_table(tmp_path / "t.csv"), "y")
    assert {*range(1, 19)} <= {*data.train_rows, *data.test_rows}
    assert len(data.input_names) == 2 + 3 + 1


def test_labels_with_digits_need_not_come_from_read_table(people):
    data = tables.split(people.assign(net=["3G", "4G"] * 100, kids=["0", "3+"] * 100), "approved")
    assert {"net = 3G", "kids = 3+"} <= set(data.input_names)


def test_one_error_names_every_column_of_numbers_stored_as_text(people):
    table = people.assign(doors=["2", "3", "4", "lots"] * 50, seats=["2", "4", "6", "many"] * 50)
    advice = {"doors": "category", "seats": "category"}
    with pytest.raises(ValueError, match=f"astype.{advice}"):
        tables.split(table, "approved")
    assert "seats = many" in tables.split(table.astype(advice), "approved").input_names


def test_yes_is_the_class_that_fires_however_it_is_spelt(people, tmp_path):
    people.replace({"yes": "Yes"}).to_csv(tmp_path / "t.csv", index=False)
    result = tables.fit(tables.split(tables.read_table(tmp_path / "t.csv"), "approved"))
    assert result.split.classes == ("no", "Yes")
    assert result.run.neuron.weights[0] > 0  # of the income


def test_a_gap_among_labels_is_a_category_for_new_rows_too(people):
    people.loc[::5, "home"] = None
    data = tables.split(people, "approved")
    assert len(data.y_train) + len(data.y_test) == 200
    np.testing.assert_array_equal(data.prepare(people.iloc[data.test_rows]), data.X_test)


def twins(seed, noise):
    """The target is the small difference between two inputs that nearly repeat each other."""
    random = np.random.default_rng(seed)
    price = random.lognormal(6, 1, 700)
    cost = price * random.uniform(0.9, 0.9 + 10.0 ** -(1 + seed), 700)
    gain = 0.9 * price - cost
    gain += noise * gain.std() * random.normal(size=700)
    return pd.DataFrame({"price": price, "cost": cost, "gain": gain})


@pytest.mark.parametrize("noise", [0, 0.1, 0.5])
@pytest.mark.parametrize("seed", range(3))
def test_fit_reaches_least_squares_in_a_narrow_valley(seed, noise):
    data = tables.split(twins(seed, noise), "gain")
    result = tables.fit(data)
    best = LinearRegression(tol=1e-12).fit(data.X_train, data.y_train).predict(data.X_test)
    lowest = np.sqrt(np.mean((best - data.y_test) ** 2))
    assert result.score == pytest.approx(lowest, rel=0.03, abs=1e-5 * data.y_test.std())
    assert not result.stopped_short and "started from least squares" in repr(result)


def test_a_fit_that_stops_short_says_so(people):
    table = twins(0, 0.1)
    assert "stopped short" in repr(tables.fit(tables.split(table, "gain"), epochs=3))
    assert "In 4 folds it did not" in repr(tables.cross_validate(table, "gain", k=4, epochs=3))
    assert "least squares" not in repr(tables.fit(tables.split(people, "approved")))


def test_results_use_the_tables_own_words(people):
    result = tables.fit(tables.split(people, "home", positive="OWN"))
    assert "always not 'own'" in repr(result) and "(not 'own' or 'own')" in repr(result.split)


@pytest.mark.parametrize(
    "labels",
    [
        ("不合格", "合格"),
        ("अनुत्तीर्ण", "उत्तीर्ण"),
        ("Customer renewed after a call", "Customer renewed at once"),
        ("\U0001d4b6", "\U0001d4b7"),  # not in matplotlib's first font, but in one that it brings
        ("x" * 30, "x" * 31),
    ],
)
def test_any_two_labels_are_drawn_apart_with_no_missing_letter(people, labels):
    people["approved"] = people["approved"].map(dict(zip(["no", "yes"], labels, strict=True)))
    with warnings.catch_warnings():
        warnings.filterwarnings("error", "Glyph")
        explorer = explorers.generalisation(tables.split(people, "approved"))
        with plots.picture("Two classes") as ax:
            plots.points(people[["income", "age"]], people["approved"], ax=ax)
    assert len({text.get_text() for text in explorer.figure.axes[1].get_yticklabels()}) == 2


def test_a_notebook_shows_a_mistake_without_our_traceback(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell()
    shell.run_cell("from helpers import tables\ntables.read_table('nowhere.csv')")
    shown = capsys.readouterr().out
    assert "Line 2: tables.read_table('nowhere.csv')" in shown and "There is no file" in shown
    assert len(shown.splitlines()) < 6
