"""Draws a project's features and its team's moves from a seed."""

import random
from dataclasses import dataclass

FEATURES = (
    "merge",
    "ephemeral",
    "dated table",
    "lookback",
    "microbatch",
    "snapshot",
    "reads this",
    "foreign key",
    "own names",
    "outside tables",
    "outside snapshot",
    "outside joined to loaded",
    "live view",
    "frozen view",
    "masking view",
    "sequence",
    "audit table",
    "grants config",
    "hook grants",
    "row policy",
    "policy function",
    "default privileges by hook",
    "default privileges by hand",
    "schema grants",
    "publish.select",
    "duty roles",
    "weekdays",
    "materialized view",
    "dated view",
    "invoker view",
    "hook view",
    "hooks that edit rows",
    "duplicate rows",
    "grant on all tables",
    "rights set once",
    "trigger",
    "database time zone",
)
CARRY_STATE = {
    *("merge", "microbatch", "snapshot", "reads this", "foreign key", "own names", "sequence", "audit table"),
    *("outside tables", "outside snapshot", "outside joined to loaded", "policy function", "materialized view"),
    *("hooks that edit rows", "duplicate rows", "rights set once", "trigger"),
}
MOVES = (
    "bad_day_repaired",
    "bad_day_skipped",
    "killed_run",
    "rerun_latest",
    "rerun_earlier",
    "restate",
    "roll_back_latest",
    "roll_back_earlier",
    "new_column",
    "new_model",
    "changed_rights",
    "view_to_table_and_back",
    "retried_build",
    "waived_day",
    "full_refresh",
    "rebuild_one_model",
    "restate_new_shape",
    "roll_back_new_shape",
    "removed_model",
    "killed_restate",
)
TIME_ZONES = ("America/Los_Angeles", "Asia/Ho_Chi_Minh", "UTC")
# The first seeds share out the features and moves, so that each feature meets the moves most likely to break it.
# Moves that change the past come first, while there are few dates for plain dbt to build again.
SHARES = (
    (
        "microbatch, weekdays, lookback, outside tables, outside snapshot, audit table, sequence, reads this, "
        "duplicate rows, trigger, default privileges by hook",
        "rerun_latest, rerun_earlier, killed_restate, retried_build, rebuild_one_model, bad_day_skipped",
    ),
    (
        "duty roles, grants config, hook grants, row policy, policy function, rights set once, schema grants, "
        "default privileges by hand, masking view, invoker view, live view, hook view, snapshot, database time zone",
        "roll_back_earlier, restate, roll_back_latest, changed_rights, view_to_table_and_back, killed_run",
    ),
    (
        "merge, ephemeral, dated table, dated view, frozen view, materialized view, foreign key, own names, "
        "outside joined to loaded, hooks that edit rows, grant on all tables, publish.select",
        "restate_new_shape, roll_back_new_shape, bad_day_repaired, new_column, waived_day, full_refresh, new_model, "
        "removed_model",
    ),
)
DEFAULT_SEEDS = range(len(SHARES))


@dataclass(frozen=True)
class Case:
    seed: int
    features: frozenset
    time_zone: str
    moves: tuple
    has_independent_dates: bool
    """Whether no date builds on the one before, so that none ever becomes stale."""


def draw(seed):
    chance = random.Random(seed)
    if seed in DEFAULT_SEEDS:
        features, moves = (names.split(", ") for names in SHARES[seed])
    else:
        features = [feature for feature in FEATURES if chance.random() < 0.45]
        moves = [*chance.sample(MOVES, k=6), "good_day"]
    if has_independent_dates := seed % 5 == 4:
        features = {*features, "lookback"} - CARRY_STATE
    time_zone = TIME_ZONES[seed % len(TIME_ZONES)]
    return Case(seed, frozenset(features), time_zone, ("good_day", "good_day", *moves), has_independent_dates)
