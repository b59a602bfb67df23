"""How fast Overbear is, and how its costs grow. Everything runs on this machine, over loopback."""
