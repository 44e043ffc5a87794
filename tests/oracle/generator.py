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
DEFAULT_SEEDS = range(3)


@dataclass(frozen=True)
class Case:
    seed: int
    features: frozenset
    time_zone: str
    moves: tuple
    has_independent_dates: bool
    """Whether no date builds on the one before, so that none ever becomes stale."""


def draw(seed):
    """The default seeds share out the features and moves, to be quick. Later seeds draw more of both, freely."""
    chance = random.Random(seed)
    if seed in DEFAULT_SEEDS:
        features, moves = _share_of(FEATURES, seed), _share_of(MOVES, seed)
    else:
        features = [feature for feature in FEATURES if chance.random() < 0.45]
        moves = [*chance.sample(MOVES, k=6), "good_day"]
    if has_independent_dates := seed % 5 == 4:
        features = {*features, "lookback"} - CARRY_STATE
    time_zone = TIME_ZONES[seed % len(TIME_ZONES)]
    return Case(seed, frozenset(features), time_zone, ("good_day", "good_day", *moves), has_independent_dates)


def _share_of(choices, seed):
    shuffled = random.Random(0).sample(choices, k=len(choices))
    return shuffled[seed :: len(DEFAULT_SEEDS)]
