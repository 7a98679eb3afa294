"""What the climbing games share. In those, each player beats the last set or passes, and the first out wins.

Each game describes its own sets in a `SetRules`, and the code here works through that.
"""
