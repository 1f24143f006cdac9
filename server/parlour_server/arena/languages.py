"""The command that runs a program's file, once it is built if its language needs that."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from parlour_server.arena.caps import Caps
from parlour_server.arena.kept_files import folder_for
from parlour_system.program import BYTES_KEPT_OF_A_FAULT, CannotStart, printable_lines, shortened
from parlour_system.reaper import kill_group

PROGRAM = "bot.exe" if sys.platform == "win32" else "bot"
SECONDS_TO_BUILD = 120
_CPP = f"c++ -O2 -std=gnu++20 -pthread -o {PROGRAM} SOURCE"
COMPILERS = {
    ".c": f"cc -O2 -o {PROGRAM} SOURCE -lm",
    **dict.fromkeys((".cpp", ".cc", ".cxx"), _CPP),
    ".rs": f"rustc -O --edition 2021 --crate-name bot -o {PROGRAM} SOURCE",
    ".java": "javac -encoding UTF-8 -d . SOURCE",
}
# With -P, a neighbour's random.py does not take the place of the library's.
INTERPRETERS = {
    ".py": [sys.executable, "-P"],
    **{suffix: ["node"] for suffix in (".js", ".mjs", ".cjs")},
    ".jar": ["java", "-jar"],
}


def command_for(file: Path, caps: Caps) -> list[str]:
    """Raises CannotStart, whose lines after the first are the compiler's."""
    suffix = file.suffix.lower()
    if suffix in INTERPRETERS:
        return [*INTERPRETERS[suffix], str(file)]
    if suffix == ".java":
        heap = f"-Xmx{caps.memory_mb * 2 // 3}m"  # The rest is for Java itself.
        built = _built(file, caps)
        return ["java", heap, "-XX:+UseSerialGC", "-cp", str(built), _main_class(built)]
    if suffix in COMPILERS:
        return [str(_built(file, caps) / PROGRAM)]
    if not os.access(file, os.X_OK):
        endings = " ".join([*INTERPRETERS, *COMPILERS])
        raise CannotStart(f"It is not executable, and its name ends in none of {endings}")
    return [str(file)]


def _built(file: Path, caps: Caps) -> Path:
    source, line = file.read_bytes(), COMPILERS[file.suffix.lower()]
    built = folder_for(hashlib.sha256(line.encode() + source).hexdigest()[:12]) / "built"
    if not built.exists():
        with TemporaryDirectory(dir=built.parent, ignore_cleanup_errors=True) as draft:
            name = f"{file.stem}{file.suffix.lower()}"
            if public := re.search(rb"^\s*public\s+(?:final\s+)?class\s+(\w+)", source, re.M):
                name = f"{public[1].decode()}.java"  # Java accepts it under no other.
            Path(draft, name).write_bytes(source.removeprefix(b"\xef\xbb\xbf"))
            _compile([word.replace("SOURCE", f"./{name}") for word in line.split()], draft, caps)
            if not built.exists():  # A twin may have been built meanwhile.
                Path(draft).rename(built)
    return built


def _compile(command: list[str], folder: str, caps: Caps) -> None:
    if not shutil.which(command[0]):
        raise CannotStart(f"It needs the compiler {command[0]}, which is not installed.")
    with subprocess.Popen(
        command,
        cwd=folder,
        env=caps.reaper.environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
    ) as compiler:
        try:
            said = compiler.communicate(timeout=SECONDS_TO_BUILD)[0]
        except subprocess.TimeoutExpired:
            kill_group(compiler.pid)
            raise CannotStart(f"It was not built within {SECONDS_TO_BUILD} seconds.") from None
    if compiler.returncode:
        lines = printable_lines(shortened(said, BYTES_KEPT_OF_A_FAULT))
        raise CannotStart("\n".join(["It does not compile.", *lines]))


def _main_class(built: Path) -> str:
    for file in sorted(built.rglob("*.class")):
        if b"\x00\x04main" in (code := file.read_bytes()) and b"([Ljava/lang/String;)V" in code:
            return ".".join(file.relative_to(built).with_suffix("").parts)
    raise CannotStart("It has no class with a main method.")
