"""Each side's chances over a fight, and its turning points. docs/forecasts.md has the method."""
