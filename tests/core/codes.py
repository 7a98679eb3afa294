from chieubai.core.events import Event


def event_tags(module):
    """Of the events that a game's module declares."""
    return {kind.__struct_config__.tag for kind in Event.__subclasses__() if kind.__module__ == module.__name__}
