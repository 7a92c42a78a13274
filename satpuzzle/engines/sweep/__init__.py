"""The `sweep` engine: counts what nothing could list, by merging alike partial solutions."""
