"""What moves a deal along: the public state, one object for each phase, and the log."""
