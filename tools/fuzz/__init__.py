"""Fuzzing our own parsers with Atheris, and the API with Schemathesis."""
