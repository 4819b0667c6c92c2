"""The link report counts other views and fruitless URLs as left out by a rule. Only a view changes."""

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    """The views are replaced after every upgrade."""
