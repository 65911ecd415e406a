"""A stand-in for OMP 3.4 and 3.5, awkward where they are. `test_recorded.py` checks it."""
