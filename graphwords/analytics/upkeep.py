"""Bringing everything that is kept up to date after a write."""

from graphwords.analytics.ranking import refresh
from graphwords.analytics.view import View
from graphwords.db.state import State


def bring_up_to_date(view: View, engine: str) -> None:
    refresh(view, engine)
    if view.record.topics is not None:
        from graphwords.analytics import topics

        topics.refresh(view)
    view.record.save(view.database.write, State.READY)
