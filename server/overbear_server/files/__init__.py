"""The files that people bring and take away: rosters, exports and backups."""
