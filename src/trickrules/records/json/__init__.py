"""JSON for programs: writing it, loading it safely, and its schema."""
