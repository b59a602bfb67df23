"""The way in for pages, exports, health and metrics."""
