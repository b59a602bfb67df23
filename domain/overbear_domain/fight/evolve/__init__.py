"""Events into state. It copies outcomes in, and does none of the rules' arithmetic."""
