"""The errors that users see. Each kind has its exit code."""


class DaycloseError(Exception):
    """An error whose message quotes business data also gives `for_ledger`: the same text without the values."""

    exit_code = 1

    def __init__(self, message: str = "", *, for_ledger: str | None = None) -> None:
        super().__init__(message)
        self.for_ledger = message if for_ledger is None else for_ledger


class PassingFault(DaycloseError):
    """Something that may work on the next try."""


class ReleaseChanged(PassingFault):
    """The code was replaced between a run's build and its gate or publication."""


class ConfigError(DaycloseError):
    """Wrong usage or configuration."""

    exit_code = 2


class Refused(DaycloseError):
    """The data was refused. A retry would be refused too."""

    exit_code = 3


class EarlierDateOpen(Refused):
    """The close reads the past, and the past is not settled."""


class UpstreamDateOpen(EarlierDateOpen):
    """The close reads another pipeline's tables, and that pipeline has not published the date."""


class ParentChanged(Refused):
    """What a build stood on has changed since, so it must be built again."""


class Superseded(Refused):
    """A newer run or attempt has taken over the date."""
