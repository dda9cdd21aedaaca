"""Other programs' ways to write a line of moves. See docs/notations.md.

Each notation has a module that turns its text into the steps of `steps.py`. `table.py` plays one
step, and `follow.py` a whole text, and so they find the moves that are meant. `read.py` and
`write.py` are the ways in.
"""
