"""Defines jobs for a worker process, in a module that it can import quickly."""

import os
import time


def identity(*_):
    """Returns the worker's process id and niceness."""
    return os.getpid(), os.nice(0)


def sleep(seconds, *_):
    time.sleep(seconds)
    return os.getpid()


def crash(*_):
    os._exit(1)
