"""The story's lines for portraits and the map."""

from overbear_domain.fight.model.events import MapChanged, PortraitChanged
from overbear_domain.fight.model.story_line import Perspective, StoryLine


def portrait_changed(event: PortraitChanged, perspective: Perspective) -> StoryLine:
    change = "has a new portrait" if event.image else "no longer has a portrait"
    return StoryLine("PortraitChanged", f"{perspective.name(event.who)} {change}.", event.who)


def map_changed(event: MapChanged) -> StoryLine:
    deed = "aligns the map" if event.is_same_picture else "lays down a map"
    return StoryLine("MapChanged", f"The GM {deed if event.map else 'takes the map away'}.")
