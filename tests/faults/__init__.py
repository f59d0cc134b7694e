"""A harness that breaks a hall while it is in use, and audits what everyone was told."""
