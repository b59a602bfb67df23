"""Real programs, started and stopped for the tests."""
