"""The only importer of dbt."""

import atexit
import gc

# dbt makes millions of objects that live on, from its import to the exit. Searching them for cycles is wasted time.
gc.set_threshold(100_000, 20, 100)
atexit.register(gc.freeze)
