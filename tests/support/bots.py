"""Contest bots, as programs."""

import shlex
import subprocess
import sys

from support.process import BIN

# It keeps its own board, as real ones do, and so checks what it is told.
HONEST = """
import sys
taken = set()
while True:
    last = sys.stdin.readline().strip()
    while not last:
        pass
    legal = sorted(input() for _ in range(int(input())))
    assert (last == "-1 -1") <= (not taken) and last not in taken and not taken & set(legal)
    taken |= {last, legal[0]}
    print("thinking", file=sys.stderr)
    print(legal[0], "a remark", flush=True)
"""


def bot(folder, name, source=HONEST):
    (path := folder / f"{name}.py").write_text(source)
    return shlex.join([sys.executable, "-S", str(path)])


def arena_command(*words):
    return [BIN / "parlour", "arena", *map(str, words)]


def arena(*words, **more):
    done = subprocess.run(arena_command(*words), capture_output=True, text=True, **more)
    assert "Traceback" not in done.stderr.replace("    Traceback", ""), done.stderr
    return done
