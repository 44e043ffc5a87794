"""Changes of definition shut readers out, and readers queue behind one that waits. So it waits only briefly."""

import logging
import time
from collections.abc import Callable

from psycopg import errors

from dayclose.errors import PassingFault
from dayclose.warehouse.database import Database

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 600
_PAUSE_SECONDS = 0.5


def try_briefly(db: Database, change: Callable[[], object]) -> bool:
    """Makes the change, unless it has to wait 100 ms for a lock. Then it changes nothing."""
    try:
        with db.transaction():
            db.execute("set local lock_timeout = '100ms'")
            change()
            db.execute("set local lock_timeout to default")
    except errors.LockNotAvailable:
        return False
    return True


def between_queries(db: Database, what: str, change: Callable[[], object]) -> None:
    """Tries until readers leave a moment for it."""
    deadline, has_said = time.monotonic() + _PATIENCE_SECONDS, False
    while not try_briefly(db, change):
        if time.monotonic() > deadline:
            raise PassingFault(f"long queries or open transactions left no moment to {what}; end them, and try again")
        if not has_said:
            log.info("waiting for a moment between readers' queries to %s", what)
            has_said = True
        time.sleep(_PAUSE_SECONDS)
