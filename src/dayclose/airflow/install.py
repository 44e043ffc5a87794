"""Brings Airflow's own database in line with the chart's values: its schema, pools, roles and users."""

from collections.abc import Callable, Mapping
from typing import Any

from airflow.models.pool import Pool
from airflow.providers.fab.auth_manager.cli_commands.utils import get_application_builder
from airflow.providers.fab.auth_manager.security_manager.override import FabAirflowSecurityManagerOverride
from airflow.providers.fab.www.security import permissions
from airflow.utils.db import upgradedb

_RENAME_ONESELF = (permissions.ACTION_CAN_EDIT, permissions.RESOURCE_MY_PROFILE)
_APPROVALS_MENU = (permissions.ACTION_CAN_ACCESS_MENU, permissions.RESOURCE_HITL_DETAIL)
# An approval records a display name, so someone who could change theirs could approve their own request.
_VIEW = [right for right in FabAirflowSecurityManagerOverride.VIEWER_PERMISSIONS if right != _RENAME_ONESELF]
_VIEW.append((permissions.ACTION_CAN_READ, permissions.RESOURCE_PLUGIN))  # or the menu would not show the board
_CHANGE = (permissions.ACTION_CAN_CREATE, permissions.ACTION_CAN_EDIT)
# Airflow's own User and Op roles may both start a run and approve it.
ROLES = {
    "viewer": _VIEW,
    "operator": [
        *_VIEW,
        _APPROVALS_MENU,
        (permissions.ACTION_CAN_EDIT, permissions.RESOURCE_DAG),
        *((action, permissions.RESOURCE_DAG_RUN) for action in _CHANGE),
        *((action, permissions.RESOURCE_TASK_INSTANCE) for action in _CHANGE),
        *((action, permissions.RESOURCE_BACKFILL) for action in _CHANGE),
    ],
    "approver": [
        *_VIEW,
        _APPROVALS_MENU,
        # Airflow asks for this before any change under a DAG. By itself it only allows pausing.
        (permissions.ACTION_CAN_EDIT, permissions.RESOURCE_DAG),
        (permissions.ACTION_CAN_EDIT, permissions.RESOURCE_HITL_DETAIL),
    ],
}
_STORED_AS = {"admin": "Admin"} | {name: f"dayclose {name}" for name in ROLES}


def install(
    *, pools: Mapping[str, int], users: Mapping[str, Any], former_users: set[str], password_of: Callable[[str], str]
) -> None:
    upgradedb()
    for name, slots in pools.items():
        Pool.create_or_update_pool(name, slots, "Declared in the chart's values", include_deferred=False)
    with get_application_builder() as builder:
        security = builder.sm
        security.sync_roles()
        security.bulk_sync_roles([{"role": _STORED_AS[name], "perms": perms} for name, perms in ROLES.items()])
        for name in sorted(former_users | users.keys()):
            roles = [security.find_role(_STORED_AS[role]) for role in users.get(name, [])]
            if user := security.find_user(username=name):
                user.roles, user.active = roles, name in users
                done = security.update_user(user) is not False
            else:
                done = name not in users or security.add_user(
                    name, name, "", f"{name}@dayclose.invalid", roles, password_of(name)
                )
            if not done:
                raise RuntimeError(f"Airflow could not save the user {name}; its log above says why")
