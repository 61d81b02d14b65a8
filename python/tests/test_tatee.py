"""Checks the installed wheel against the command that it installs."""

import io
import json
import os
import pickle
import signal
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import tatee

ROLES = {"treatment": "offer", "outcome": "spend"}
FLAGS = ["--treatment=offer", "--outcome=spend", "--categorical=store"]

pytestmark = pytest.mark.filterwarnings("ignore::tatee.Notice")


def trial(rows):
    rng = np.random.default_rng(19)
    age, offer = rng.normal(50, 10, rows), rng.integers(2, size=rows)
    return pd.DataFrame(
        {
            "age": np.where(rng.random(rows) < 0.05, np.nan, age),
            "store": pd.Categorical(rng.choice([30, 10, 20], rows)),
            "town, or city": rng.choice(["Köln", "<b>Bern</b>", None], rows),
            "joined": pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(400, size=rows), unit="D"),
            "offer": offer,
            "spend": age / 10 + offer * np.where(age > 50, 2, -2) + rng.normal(size=rows),
        },
        index=[f"c{i}" for i in reversed(range(rows))],
    )


def command(*arguments):
    return subprocess.run([Path(sys.executable).parent / "tatee", *arguments], check=True, capture_output=True).stdout


def printed(*arguments):
    return pd.read_csv(io.BytesIO(command(*arguments)), float_precision="round_trip")


@pytest.fixture(scope="module")
def df():
    return trial(400)


@pytest.fixture(scope="module")
def file(df, tmp_path_factory):
    path = tmp_path_factory.mktemp("data") / "trial.csv"
    df.to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def model(df):
    return tatee.fit(df, **ROLES)


@pytest.fixture(autouse=True)
def leaves_nothing(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr(tempfile, "tempdir", None)
    yield
    assert not list(folder.iterdir())


def test_fit_and_predict_equal_the_command(df, file, model, tmp_path):
    said = json.loads(command("fit", file, *FLAGS, "--json", "-o", tmp_path / "m"))
    del said["fit_seconds"]
    assert model.summary == said
    want = printed("predict", tmp_path / "m", file, "--interval").set_axis(df.index)
    pd.testing.assert_frame_equal(model.predict(df, interval=True), want, check_exact=True)
    assert model.predict(df.iloc[:0]).shape == (0, 3)


def test_polars_gives_the_same_as_pandas(df, model):
    frame = pl.from_pandas(df.astype({"store": str})).with_columns(pl.col("store").cast(pl.Categorical))
    predicted = tatee.fit(frame, **ROLES).predict(frame)
    assert isinstance(predicted, pl.DataFrame)
    assert predicted["effect"].to_list() == model.predict(df)["effect"].to_list()


def test_awkward_columns_are_used(df):
    odd = df.assign(
        band=pd.cut(df.age, [0, 45, 55, 99]), month=df.joined.dt.to_period("M"), mixed=[1, "a", "b", None] * 100
    )
    odd[7] = pd.array([1, None, 3, 4] * 100, dtype="Int64")
    names = ["town, or city", "band", "month", "mixed", "7"]
    summary = tatee.fit(odd, **ROLES, covariates=names, by=["town, or city"], method="t-learner").summary
    assert summary["covariates"] == names
    assert summary["missing_cells"] == odd[[*names[:-1], 7]].isna().sum().sum()


def test_scores_keep_a_row_that_was_left_out(df, file):
    pd.testing.assert_frame_equal(tatee.scores(df, **ROLES), printed("scores", file, *FLAGS).set_axis(df.index))
    gap = tatee.scores(df.assign(spend=df.spend.mask(df.index == "c7")), **ROLES)
    assert gap.index[gap.score.isna()].to_list() == ["c7"]


def test_arms_stay_text(df):
    named = df.assign(offer=df.offer.map({0: "0", 1: "=A1"}))
    model = tatee.fit(named, **ROLES, method="t-learner", higher_is_better=True)
    assert set(model.choose(named, cost=0.1)["choice"]) == {"0", "=A1"}
    assert model.evaluate(named, randomised=True)["arm"].to_list() == ["0", "=A1"]


def test_a_policy_runs_as_sql(df):
    rule = tatee.policy(df, **ROLES, higher_is_better=True)
    assert rule.summary["recommended"]["kind"] == "rule"
    database = sqlite3.connect(":memory:")
    pd.DataFrame({"age": [30, 70]}).to_sql("people", database)
    assert database.execute(f"SELECT {rule.sql} FROM people").fetchall() == [("0",), ("1",)]
    database.close()
    assert "Use the rule" in rule._repr_html_()


def test_search_equals_the_command(df, file, tmp_path):
    found = tatee.search(df, **ROLES, grid={"method": ["s-learner", "t-learner"]}, cv_folds=2)
    want = printed("search", file, *FLAGS, "--grid=method=s-learner,t-learner", "--cv-folds=2", "--store", tmp_path)
    same = [name for name in want if "seconds" not in name]
    pd.testing.assert_frame_equal(found.board[same], want[same])
    assert found.model.summary["method"] == want["method"][0]


def test_a_model_is_saved_loaded_and_pickled(df, model, tmp_path):
    model.save(tmp_path / "m")
    for copy in tatee.load(tmp_path / "m"), pickle.loads(pickle.dumps(model)):
        assert copy.predict(df).equals(model.predict(df))
    thesis = tmp_path / "thesis.txt"
    thesis.write_text("years of work")
    for mistake in model.save, tatee.load:
        with pytest.raises(tatee.Error, match="thesis.txt"):
            mistake(thesis)
    assert thesis.read_text() == "years of work"


def test_the_report_is_shown(model):
    assert "The answer" in repr(model)
    assert model._repr_html_().count("<") == 2  # the frame's own tags


def test_the_diagram_of_a_square():
    loops = tatee.diagram([[0, 0], [0, 1], [1, 0], [1, 1]]).query("dim == 1")
    assert loops[["birth", "death"]].to_numpy().tolist() == [[1, pytest.approx(2**0.5)]]


def test_errors_and_notices_have_our_words(df, model):
    with pytest.raises(tatee.Error, match='^the model needs a covariate: no column is named "age"'):
        model.predict(df.drop(columns="age"))
    with pytest.raises(tatee.Error, match="unknown flag: --colour"):
        tatee.fit(trial(20_000), **ROLES, colour="red")
    with pytest.warns(tatee.Notice, match='"Paris"') as caught:
        model.predict(df.assign(**{"town, or city": "Paris"}))
    assert caught[0].filename == __file__
    assert "--cluster" in tatee.options("fit")


def test_long_work_shows_progress_and_can_be_interrupted(file):
    script = f"""import pandas, tatee
tatee.fit(pandas.read_csv({str(file)!r}), treatment="offer", outcome="spend", method="tarnet", steps=900_000)"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, start_new_session=True) as python:
        assert python.stderr.read(9) == b"\rtraining"
        python.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in python.stderr.read()
    with pytest.raises(ProcessLookupError):
        os.killpg(python.pid, 0)
