"""Which files make up a day's delivery, and whether they are all there."""

from datetime import date

from dayclose.errors import PassingFault, Refused
from dayclose.sources.stores import Store
from dayclose.spec.base import fill_date
from dayclose.spec.sources import File
from dayclose.spec.waits import Delivery


class Incomplete(Exception):
    def __init__(self, what: str) -> None:
        self.what = what

    def as_fault(self) -> PassingFault:
        return PassingFault(f"{self.what}; run the date again once it is there, or add `wait: {{}}` to the file")


def list_delivery(store: Store, delivery: Delivery, day: date) -> dict[str, int]:
    """The size of each data file, in order of name."""
    control = delivery.control.path if isinstance(delivery, File) and delivery.control else None
    companions: set[str] = set()
    # The marker is looked for first: only what is listed after it appeared is complete.
    for role, template in (("the marker", delivery.marker), ("the control file", control)):
        if template:
            companions.update(_find(store, role, fill_date(template, day)))
    pattern = fill_date(delivery.path, day)
    files = {name: size for name, size in sorted(store.find(pattern).items()) if name not in companions}
    if not files:
        raise Incomplete(f"there is no file {store.describe(pattern)}")
    if delivery.files and len(files) != delivery.files:
        count = f"{store.describe(pattern)} matches {len(files)} files, and `files` says {delivery.files}"
        if len(files) > delivery.files or delivery.marker:
            raise Refused(f"{count}: {', '.join(list(files)[:20])}")
        raise Incomplete(count)
    return files


def _find(store: Store, role: str, pattern: str) -> dict[str, int]:
    if found := store.find(pattern):
        return found
    raise Incomplete(f"{role} {store.describe(pattern)} is not there")
