"""Lists a game's event tags, so that the conformance suite can check that each has a phrase."""

from chieubai.core.events import Event


def event_tags(module):
    """Return the tags of the events that a game's module declares."""
    return {kind.__struct_config__.tag for kind in Event.__subclasses__() if kind.__module__ == module.__name__}
