"""Generated dbt projects of several shapes and sizes."""

import random
from datetime import date, timedelta
from pathlib import Path

import yaml

# Layers, and tests a model.
SHAPES = {"layered": (8, 2), "wide": (2, 2), "deep": (40, 2), "tested": (8, 6)}
_TESTS = [
    ("id", "unique"),
    ("id", "not_null"),
    ("amount", "not_null"),
    ("region", "not_null"),
    ("region", {"accepted_values": {"arguments": {"values": [0, 1, 2, 3, 4], "quote": False}}}),
    ("label", "not_null"),
]
_ROOT = """select n as id, n % 5 as region, (n * {number} % 997)::numeric(18, 2) as amount, 'row ' || n as label
from generate_series(1, {rows}) n
"""
_JOIN = """select a.id, a.region, (a.amount + b.amount + {number})::numeric(18, 2) % 100000 as amount, b.label
from {{{{ ref('{first}') }}}} a
join {{{{ ref('{second}') }}}} b using (id)
"""


def day(number: int) -> date:
    return date(2026, 1, 1) + timedelta(days=number)


def runs_for(models: int, runs: int) -> int:
    """A turn of the largest project takes up to ten minutes."""
    return 1 if models > 1000 else runs


def write_pipeline(folder: Path, name: str, files: dict[str, str], **spec: object) -> Path:
    settings = {"name": name, "profile": "bench", "version": "1.0", "models": {"+materialized": "table"}}
    pipeline = {"name": name, "dbt": {"project": "dbt"}, "publish": {"schema": name}, **spec}
    files = {f"dbt/{path}": text for path, text in files.items()}
    for path, text in (
        files | {"dbt/dbt_project.yml": yaml.dump(settings), "pipeline.yaml": yaml.dump(pipeline)}
    ).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return folder


def generate(folder: Path, models: int, shape: str = "layered", *, name: str = "bench", rows: int = 1000) -> Path:
    """Writes a pipeline whose table models each join two of the layer before."""
    depth, tests = SHAPES[shape]
    depth = min(depth, models // 2)
    chance, files = random.Random(models), {}
    layers = [[f"m{layer}_{number}" for number in range(layer, models, depth)] for layer in range(depth)]
    for layer, names in enumerate(layers):
        described = []
        for number, model in enumerate(names, start=1):
            first, second = chance.choices(layers[layer - 1], k=2)
            sql = (_JOIN if layer else _ROOT).format(number=number, rows=rows, first=first, second=second)
            files[f"models/layer_{layer}/{model}.sql"] = sql
            columns = dict.fromkeys(column for column, _ in _TESTS[:tests])
            described.append(
                {
                    "name": model,
                    "columns": [
                        {"name": column, "data_tests": [test for of, test in _TESTS[:tests] if of == column]}
                        for column in columns
                    ],
                }
            )
        files[f"models/layer_{layer}/schema.yml"] = yaml.dump({"models": described})
    return write_pipeline(folder, name, files)
