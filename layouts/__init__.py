"""Cards, positions, moves and the rules of each game: the authority on what is legal."""
