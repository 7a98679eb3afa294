"""Chiếu Bài: Vietnamese card games. The commands and `chieubai.envs` are public; the other modules are private."""
