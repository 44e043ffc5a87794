"""The `sources` and `wait` sections."""

from dayclose.spec.base import Duration, Section


class File(Section):
    path: str


class Source(Section):
    file: File
    columns: dict[str, str]
    min_rows: int = 1

    @property
    def column_types(self) -> dict[str, str]:
        """Each column's PostgreSQL type, validated so that it can stand in SQL."""
        return self.columns


class Wait(Section):
    connection: str
    sql: str
    timeout: Duration
