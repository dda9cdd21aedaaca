"""The analysis of the games for several players."""
