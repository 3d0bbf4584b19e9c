"""Generated collections: the illustrated sample of one imaginary town, and any number of towns for benchmarks."""

from collection.sample.generate import generate_records, write_records, write_sample

__all__ = ["generate_records", "write_records", "write_sample"]
