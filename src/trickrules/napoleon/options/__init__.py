"""Napoleon's options: their `fields`, their `values`, and the `changes` that may be written."""

from trickrules.napoleon.options.fields import Options, once_per_rules

__all__ = ["Options", "once_per_rules"]
