"""Whatever reads or plays a fight with no server: the audit, the report, bots and simulation."""
