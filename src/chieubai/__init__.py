"""Chiếu Bài: Vietnamese card games. The commands are public; these modules are private."""
