"""Atoll's speed targets, measured. Run `python -m benchmarks NAME [--json]`."""
