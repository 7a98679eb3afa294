"""The Python that stands in for the server inside a browser.

`web/phone/python-worker.js` starts it, and `site/` packs it.
"""
