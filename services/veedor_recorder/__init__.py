"""The one writer of the ledger, and its evidence bundles. Internal."""
