"""One-off questions, and asking them under many rules. `trickrules` exports the public parts."""

# Programs and pickles of 0.1.0 find these here.
from trickrules.disputes.changes import Change as Change
from trickrules.disputes.changes import what_would_change as what_would_change
from trickrules.disputes.comparing import Agreement as Agreement
from trickrules.disputes.comparing import where_rules_differ as where_rules_differ

__all__: list[str] = []
