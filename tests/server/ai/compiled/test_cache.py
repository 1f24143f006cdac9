"""numba's cache, which must never give old or damaged code."""

import shutil
import subprocess
import sys

import pytest

from parlour_server.ai.ultimate import compiled

OUTER = """
from compiled import compiled
from inner import answer

@compiled
def ask():
    return answer()

print(ask(), sum(ask.stats.cache_hits.values()))
"""
INNER = "from compiled import inlined\n@inlined\ndef answer():\n    return {}\n"


@pytest.mark.parametrize("change", ["another file", "*.nbc", "*.nbi"])
def test_what_is_old_or_damaged_is_compiled_anew_and_kept_again(tmp_path, monkeypatch, change):
    def run():
        return subprocess.check_output([sys.executable, "-B", tmp_path / "outer.py"], text=True)

    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    shutil.copy(compiled.__file__, tmp_path)
    (tmp_path / "outer.py").write_text(OUTER)
    (tmp_path / "inner.py").write_text(INNER.format(1))
    assert run() == "1 0\n"
    answer = 2 if change == "another file" else 1
    (tmp_path / "inner.py").write_text(INNER.format(answer))
    for file in tmp_path.glob(f"__pycache__/{change}"):
        content = file.read_bytes()
        file.write_bytes(content[:200] + bytes(100) + content[300:])
    assert (run(), run()) == (f"{answer} 0\n", f"{answer} 1\n")
