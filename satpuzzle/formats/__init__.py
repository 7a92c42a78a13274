"""Readers for what users bring: one module a format, and `sources` to tell them apart."""
