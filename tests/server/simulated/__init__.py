"""Two real servers and their clients in one process, on a simulated clock, network and store."""
