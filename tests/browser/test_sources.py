"""What can be told from the browser client's files, without running them."""

import re
from pathlib import Path

import pytest

import parlour_client
import parlour_web
from parlour_protocol.phrases import PHRASES

WEB = Path(parlour_web.__file__).parent
OWN_SHEETS = [path for path in WEB.rglob("*.css") if path.parent.name != "styles"]


def selectors(*paths):
    text = re.sub(r"/\*.*?\*/", "", "".join(path.read_text() for path in paths), flags=re.S)
    text = re.sub(r"@keyframes.*?\n}", "", text, flags=re.S)
    return [
        each.strip()
        for head in re.findall(r"([^{}@]+|@[^{]+)\{", text)
        for each in head.split(",")
        if head[0] != "@"
    ]


def classes_styled(*paths):
    return set(re.findall(r"\.([a-z][\w-]*)", " ".join(selectors(*paths))))


@pytest.mark.parametrize("path", OWN_SHEETS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_sheet_styles_only_what_is_under_its_own_root(path):
    root = f"game-{path.parent.name}" if path.name == "pane.css" else path.stem
    assert [s for s in selectors(path) if not re.match(rf"(\.|parlour-){root}(?![\w-])", s)] == []


def test_no_screen_s_sheet_reaches_into_a_game():
    around = [path for path in OWN_SHEETS if path.stem in ("room", "big-screen")]
    inner = [s for s in selectors(*around) if ">" not in s]
    private = set(re.findall(r"\.([\w-]+)", " ".join(inner))) - classes_styled(
        *WEB.glob("styles/*")
    )
    assert private and not private & classes_styled(*WEB.glob("games/*/pane.css"))


@pytest.mark.parametrize(
    "folder", [WEB, Path(parlour_client.__file__).parent], ids=["web", "terminal"]
)
def test_every_phrase_that_a_client_asks_for_is_there(folder):
    source = "".join(path.read_text("utf-8") for path in folder.rglob("*.[jp][sy]"))
    areas = "|".join({key.split(".")[0] for key in PHRASES})
    calls = "".join(re.findall(r"phrase\([^)]*", source))
    asked = set(re.findall(rf"""["']((?:{areas})\.[\w.]+)["']""", calls))
    assert len(asked) > 50 and asked - PHRASES.keys() == set()
