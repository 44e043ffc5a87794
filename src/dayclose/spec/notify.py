"""The `alerts` and `after_publish` sections."""

from dayclose.spec.base import Section


class Alert(Section):
    connection: str


class AfterPublish(Section):
    pass
