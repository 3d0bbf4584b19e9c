"""What the lower apps announce, without knowing who listens."""

from django.dispatch import Signal

# Before an import or a change of rules. Arguments: `actions`, the set of rule actions added or deleted
# (empty for an import or the removal of a source). A receiver vetoes by raising `Refused`.
changing = Signal()

# After a browse, photo or directory page, or its JSON, is worked out. Arguments: `request`, and `shown`,
# a `collection.browsing.Shown`.
page_shown = Signal()
