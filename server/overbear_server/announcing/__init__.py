"""Telling a campaign's Discord channel what its spectators may know."""
