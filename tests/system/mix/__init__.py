"""The parts of test_mix.py. docs/testing.md describes it."""
