"""Exported logs, and the audit that checks one without trusting the server. docs/audit.md specifies both."""
