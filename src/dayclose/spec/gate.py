"""The `gate` section."""

from dayclose.spec.base import Name, Section


class Check(Section):
    name: Name


class DefaultChecks(Section):
    pass
