"""State and events into what each viewer gets: views, patches and narration."""
