"""What every fight shares: seats, sides, turns, the GM's tools, the commit and the `RuleSet` protocol."""
