"""The open table, an object for each of the `phases`, and the `legal` actions."""
