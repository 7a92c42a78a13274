"""Counts that take days: cubes kept in a ledger, and counted here or on a cluster."""
