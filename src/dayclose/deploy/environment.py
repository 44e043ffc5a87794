"""An environment's names in Vault, and what its pods are given."""

import os
import re
from dataclasses import dataclass

from dayclose.errors import ConfigError


@dataclass(frozen=True)
class Environment:
    name: str
    mount: str = "dayclose"

    def __post_init__(self) -> None:
        # Both end up in policies, where a * or a + would reach into other environments.
        for word in (self.name, self.mount):
            if not re.fullmatch(r"[a-z][a-z0-9-]{0,29}", word):
                raise ConfigError(f"{word!r} is not a usable name; use up to 30 lower-case letters, digits and dashes")

    def secret(self, *parts: str) -> str:
        return "/".join((self.mount, self.name, *parts))

    def vault_name(self, duty: str) -> str:
        return f"dayclose-{self.name}-{duty}"

    def database_role(self, duty: str) -> str:
        return f"dayclose_{self.name.replace('-', '_')}_{duty}"


def from_chart(variable: str) -> str:
    if variable not in os.environ:
        raise ConfigError(f"{variable} is not set; this command runs in the chart's pods")
    return os.environ[variable]
