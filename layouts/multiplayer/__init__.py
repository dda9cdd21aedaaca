"""Games for several players. Seats count from 1, clockwise."""
