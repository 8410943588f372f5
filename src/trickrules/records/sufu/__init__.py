"""数譜, the notation in which players post their games of QK."""
