"""Speed measurements. `python -m benchmarks --help` lists the main ones; docs/performance.md holds the figures."""
