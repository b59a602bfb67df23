"""What a fight is made of: its state, commands and events, what a seat may see, and the `RuleSet`."""
