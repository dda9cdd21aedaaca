import subprocess
import sys

COMMAND = [sys.executable, "-m", "winnable"]


def run_command(*arguments, stdin=b""):
    return subprocess.run([*COMMAND, *arguments], input=stdin, capture_output=True, timeout=120)
