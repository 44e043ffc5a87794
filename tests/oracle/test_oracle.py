"""After every move, readers have what plain dbt leaves when the published dates are built in order.

DAYCLOSE_ORACLE_SEEDS=40 runs more seeds. A failure prints the seed's features and each command.
"""

import os
from contextlib import closing

import pytest

from tests.oracle.databases import DUTY_ROLES, OWNER, Database
from tests.oracle.generator import DEFAULT_SEEDS, FEATURES, MOVES, TIME_ZONES, draw
from tests.oracle.plain import PlainDbt
from tests.oracle.team import Team

SEEDS = range(int(os.getenv("DAYCLOSE_ORACLE_SEEDS", len(DEFAULT_SEEDS))))


@pytest.fixture(params=SEEDS)
def case(request):
    return draw(request.param)


@pytest.fixture
def warehouse(case, server, monkeypatch):
    database = Database.create(server)
    monkeypatch.delenv("DAYCLOSE_VAULT_PATH", raising=False)
    if "duty roles" in case.features:
        database.create_duty_roles()
        database.prepare(case.features, owner=DUTY_ROLES["publish"], builder=DUTY_ROLES["build"])
        for suffix, duty in (("", "publish"), ("__BUILD", "build"), ("__GATE", "gate")):
            monkeypatch.setenv(f"AIRFLOW_CONN_WAREHOUSE{suffix}", database.uri(DUTY_ROLES[duty]))
    else:
        database.prepare(case.features)
        monkeypatch.setenv("AIRFLOW_CONN_WAREHOUSE", database.uri(OWNER))
    yield database
    database.drop()


def test_readers_have_what_plain_dbt_would_give_them(case, server, warehouse, tmp_path):
    print(case.time_zone, sorted(case.features))
    with closing(PlainDbt(server, case)) as plain:
        team = Team(case, tmp_path / "shop", warehouse, plain)
        for move in case.moves:
            print(move)
            getattr(team, move)()


def test_the_default_seeds_cover_every_feature_and_move():
    cases = [draw(seed) for seed in DEFAULT_SEEDS]
    assert {feature for case in cases for feature in case.features} == set(FEATURES)
    assert {move for case in cases for move in case.moves} == {"good_day", *MOVES}
    assert {case.time_zone for case in cases} == set(TIME_ZONES)
