"""The parts of AD&D that `hex` and `brawl` share: the sheet, the ability tables and the attack roll."""
