"""The open table, and a `Stage` for each phase: `bidding`, `preparing`, `playing` and `ending`."""
