"""Napoleon with all hands open."""
