#!/bin/sh
# Double-click this in the Finder, to start the game in a Terminal window.
cd "$(dirname "$0")" && exec sh ./play "$@"
