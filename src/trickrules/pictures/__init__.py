"""Pictures of hands, tricks, plays and views, and a page that replays a game."""

from trickrules.pictures.drawing import svg
from trickrules.pictures.replay import replay_page

__all__ = ["replay_page", "svg"]
