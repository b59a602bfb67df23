"""The foes that are built in: a roster with no sides, which has the figures of every rule set."""

from importlib.resources import files


def common_foes() -> str:
    return files(__package__).joinpath("common_foes.csv").read_text(encoding="utf-8")
