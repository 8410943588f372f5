"""Rules of Napoleon and QK."""
