"""`--share`: a public address for a server that has none, by way of a tunnel program."""
