"""The Atoms engine. Importing this package loads neither NumPy nor Numba."""
