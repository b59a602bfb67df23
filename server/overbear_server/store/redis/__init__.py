"""The store on Redis: one server, a master under Sentinel, or a Cluster."""
