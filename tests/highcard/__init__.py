"""High Card is the least that a game can be: it has no Hard, coach, lesson, pages or pass.

`coached/` adds Hard and the coach to it.
"""
