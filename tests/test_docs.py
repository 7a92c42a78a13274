"""Every command and Python session in the manual runs, and prints what the manual shows."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import make_gallery
import pytest
from conftest import ROOT

import satpuzzle
from satpuzzle.families.tiling.catalogue import SETS
from satpuzzle.language.words import Words

PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("encodings/*.md")),
]
OUTSIDE = re.compile(r"^\$ .*\b(cadical|minisat|picosat) ", re.MULTILINE)
SLOW = re.compile(r"^\$ .*(--estimate|--by gaps)", re.MULTILINE)
SLOW_PAGES = {"counters", "printing", "setters", "tutorial", "variants"}
SECONDS = re.compile(r"(?<=[ ,]) *[0-9]+\.[0-9]+(?= s\)|}|,|$)", re.MULTILINE)


def steady(output):
    """Without what depends on the clock: times, unasked checks, and auto's choice of a counter."""
    output = re.sub(", checked by [a-z]+", "", SECONDS.sub("0", output))
    return output.replace("(sweep,", "(search,")


def sessions():
    for page in PAGES:
        found = re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
        for number, session in enumerate(["".join(found)] if page.stem == "tutorial" else found):
            marks = [pytest.mark.outside_solvers] if OUTSIDE.search(session) else []
            marks += [pytest.mark.slow] if SLOW.search(session) or page.stem in SLOW_PAGES else []
            yield pytest.param(session, id=f"{page.name}-{number}", marks=marks)


@pytest.fixture(autouse=True)
def beside_the_examples(folder, monkeypatch):
    (folder / "examples").symlink_to(ROOT / "examples")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("COLUMNS", "100")


@pytest.mark.parametrize("session", list(sessions()))
def test_console_session(session):
    """A line of "[...]" stands for any lines, and "> " continues a command."""
    for step in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, shown = re.fullmatch(r"(.*\n(?:> .*\n)*)((?s:.*))", step).groups()
        command = command.replace("\n> ", "\n")
        ran = subprocess.run(
            command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        pattern = re.escape(steady(shown)).replace(re.escape("[...]\n"), "(?s:.*)")
        assert re.fullmatch(pattern, steady(ran.stdout)), f"{command}\n{ran.stdout}"


@pytest.mark.parametrize("page", [p for p in PAGES if ">>>" in p.read_text()], ids=lambda p: p.name)
def test_python_session(page):
    text = page.read_text().replace("```", "")
    test = doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_gallery_is_what_its_script_writes():
    written = {
        path.name: path.read_text(encoding="utf-8") for path in make_gallery.FOLDER.iterdir()
    }
    assert written == dict(make_gallery.files())


def test_the_manual_lists_every_word_of_the_rule_language():
    page = (ROOT / "docs/language.md").read_text()
    words = [word for word in dir(Words) if not word.startswith("_")]
    assert [word for word in words if not re.search(rf"`{word}[`(]", page)] == []


def test_the_manual_lists_every_constraint():
    page = (ROOT / "docs" / "variants.md").read_text()
    assert [key for key in satpuzzle.constraints() if not re.search(f"`{key}[`:]", page)] == []


def test_the_manual_shows_every_set_of_pieces():
    page = (ROOT / "docs/pieces.md").read_text()
    assert [name for name in SETS if f"## `{name}`" not in page] == []
