"""Chiếu Bài: Vietnamese card games. `chieubai.api` and `chieubai.envs` are public; other modules are private."""
