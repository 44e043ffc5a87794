"""What the ledger and the archives can tell of a date."""
