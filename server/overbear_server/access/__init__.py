"""Who may come in, and how much they may ask: tokens, addresses, rate limits and quotas."""
