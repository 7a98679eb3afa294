"""This package runs a table over many deals, as a state machine with no I/O, threads or clock. Start at `table.py`.

Each fact has one owner. Any part may read it, but only the owner changes it.

| Fact | Owner |
|---|---|
| All that is saved, and whether a change to it is staged | `state.py`, at the request of the next five |
| The room: its people, their seats, the host and the host's options | `seating.py` |
| The level, the pace, the rules and the match's length | `change_settings.py` |
| Which deal is the current one | `dealer.py` |
| That deal's moves, and its timers | `turns.py` |
| Notes: when people were last seen, hints taken, and the lobby listing | `table.py` |
| Who is connected, and whose time has run out | `attendance.py` |
| Who has agreed to a new deal | `new_deal_vote.py` |
| Bans and blocks | `bans_and_blocks.py` |
| What the CPUs have been asked | `cpu_moves.py` |
| What each page has been sent | `open_pages.py` |

All that a public table does differently is in `public_table.py`, and a phone's table in `phone_table.py`.
"""
