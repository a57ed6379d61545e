import csv
import json

import pytest


@pytest.fixture
def save(tmp_path):
    """Write columns as a CSV file, and give its path."""

    def call(columns, name="table.csv"):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([list(columns), *zip(*columns.values(), strict=True)])
        return tmp_path / name

    return call


@pytest.fixture
def fit(lousa_cli, save):
    """`lousa fit --target y --format json` on columns, and on `new` ones if they are given."""

    def call(columns, *options, new=None, status=0):
        predict = ["--predict", save(new, "new.csv")] if new else []
        words = ["fit", save(columns), "--target", "y", *options, *predict, "--format", "json"]
        found, out, err = lousa_cli(*words)
        assert found == status, err
        return err if status == 2 else json.loads(out)

    return call
