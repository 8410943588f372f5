"""The sheet (ナポ譜): a deal of Napoleon as its players write it down."""
