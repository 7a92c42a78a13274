"""What the studio finds, opens and hands over."""

import json
import sys
from io import BytesIO

import pytest
from pypdf import PdfReader
from studio_setter import Refused, Setter

import satpuzzle
from satpuzzle.studio.jobs import editing, findings, opening, sharing, starting

OWN_GENRE = """kind = "genre"
version = 1
name = "Lamps"  # a comment

[clues]
clue = { numbers = "0..4" }

[answer]
lamp = {}

[[rules]]
for = "c in clue"
say = "the {clue[c]} at {c} counts the lamps beside it"
holds = "count(lamp[d] for d in beside(c)) == clue[c]"
"""
A_RULE = '\n[[rules]]\nsay = "the first cell is shaded"\nholds = "{}"\n'


def rules_of(setter):
    return setter.run(editing.shown, setter.document)["kit"]["rules"]["text"]


def test_clashing_clues_are_marked():
    setter = Setter("sudoku")
    for place in (0, 0), (0, 7), (5, 5):
        setter.type("given", place, "4")
    found = setter.findings
    assert found["status"] == "none" and sorted(found["clash"]) == [[0, 0], [7, 0]]


def test_several_solutions_are_counted_compared_and_repaired():
    setter = Setter("sudoku", [4, 4])
    found = setter.findings
    one, other = (x["cells"] for x in found["solutions"])
    differ = [[c, r] for r in range(4) for c in range(4) if one[r][c] != other[r][c]]
    assert (found["count"], sorted(found["differences"])) == ("288", sorted(differ))
    assert found["candidates"]["svg"].count("<text") == 64 and found["canRepair"]
    setter.start(findings.repaired, setter.document, found["solutions"][1])
    assert [x.cells for x in satpuzzle.unique(setter.puzzle).solutions] == [other]
    assert setter.findings["spare"] == []


def test_a_unique_board_has_a_grade_spare_clues_and_steps():
    setter = Setter.of_example("sudoku")
    digit = satpuzzle.solve(setter.puzzle).solution.cells[0][0]
    setter.type("given", (0, 0), str(digit))
    found, explained = setter.findings, satpuzzle.explain(setter.puzzle)
    assert found["grade"] == explained.grade and [0, 0] in found["spare"]
    last = setter.run(findings.step, setter.document, 10**6)
    assert (last["number"], last["sentence"]) == (
        len(explained.steps),
        explained.steps[-1].sentence,
    )


@pytest.mark.parametrize("key", ["mosaic", "queens", "akari"])
def test_a_step_is_drawn_with_its_clues(key):
    setter = Setter.of_example(key)
    step = setter.run(findings.step, setter.document, 1)
    assert (
        step["clues"] and step["picture"] != setter.run(editing.shown, setter.document)["picture"]
    )


def test_a_question_that_is_cut_short_has_no_verdict():
    setter = Setter.of_example("nurikabe")
    assert setter.run(findings.verdict, setter.document, seconds=0)["status"] == "unknown"


@pytest.mark.parametrize(
    ("holds", "cause"),
    [("cuont(sea) == 1", "did you mean 'count'"), ("sea[cells[999]]", "999"), ('"', "TOML")],
)
def test_a_mistake_in_the_rules_has_its_line_and_no_verdict(holds, cause):
    setter = Setter.of_example("nurikabe")
    usual, clues = rules_of(setter), setter.clues
    setter.edit("rules", text=(text := usual + A_RULE.format(holds)))
    found = setter.verdict
    assert (found["status"], found["line"]) == ("mistake", text.count("\n"))
    assert cause in found["reason"] and setter.clues == clues and rules_of(setter) == text
    setter.edit("rules", text=usual + A_RULE.format("count(sea) == 0"))
    assert setter.verdict["status"] == "none"
    setter.edit("rules", text=None)
    assert setter.puzzle == satpuzzle.load("nurikabe:example")


def test_rules_that_would_drop_a_clue_are_a_mistake():
    setter = Setter.of(OWN_GENRE)
    assert rules_of(setter) == OWN_GENRE.rstrip()
    setter.type("clue", (0, 0), "1")
    setter.edit(
        "rules",
        text=OWN_GENRE.replace("clue = {", "hint = {")
        .replace("clue[", "hint[")
        .replace("in clue", "in hint"),
    )
    assert "the board has clues of the kind 'clue'" in setter.verdict["reason"]
    setter.erase("clue", (0, 0))
    setter.type("hint", (0, 0), "2")
    assert setter.clues == {"hint": {(0, 0): 2}} and setter.verdict["status"] == "multiple"


def test_changed_rules_go_into_the_file_and_not_into_a_link_to_the_usual_genre():
    setter = Setter.of_example("nurikabe")
    setter.edit("rules", text=rules_of(setter) + A_RULE.format("count(sea) == 0"))
    assert satpuzzle.unique(satpuzzle.loads(setter.download("puzzle")[1].decode())).status == "none"
    assert not setter.run(sharing.links, setter.document)["links"][0]["address"]


def test_a_sudoku_keeps_its_constraints_under_added_rules():
    setter = Setter("sudoku", [4, 4])
    setter.edit("rules", text=rules_of(setter) + A_RULE.format("digit[cell(1, 1)] == 1"))
    setter.edit("toggle", name="thermo", on=True)
    setter.drag("thermo", (0, 0), (0, 1), (0, 2), (0, 3))
    assert setter.findings["count"] == "12"


def test_a_file_opens_with_the_genre_file_beside_it():
    files = {"a.txt": "rule: lamps.toml\n2 .\n. .\n", "lamps.toml": OWN_GENRE}
    setter = Setter.of(files=files)
    assert setter.findings["count"] == "4" and "# a comment" in rules_of(setter)


def test_one_of_several_puzzles_is_chosen():
    text = "rule: slitherlink\n3 3 .\n. . .\n. . .\n\nrule: slitherlink\n. . .\n. 2 .\n. . .\n"
    assert Setter().run(opening.opened, text, {}, "", 0) == {"several": 2}
    assert Setter.of(text, number=2).clues == {"clue": {(1, 1): 2}}


@pytest.mark.parametrize("text", ["hanoi:3", "soma:3x3x3", "a + b = 1\nb + c = 1"])
def test_what_has_no_flat_board_is_refused(text):
    with pytest.raises(Refused, match="the studio draws flat boards"):
        Setter.of(text)


def test_nothing_that_is_pasted_touches_a_file(folder):
    genre = folder / "private.toml"
    genre.write_text(OWN_GENRE)
    (folder / "private.txt").write_text("1.\n..")
    touched = []
    sys.addaudithook(
        lambda event, values: (
            event == "open" and "private" in str(values[0]) and touched.append(values)
        )
    )
    for path in genre, genre.name, "missing.toml":
        texts = [f"rule: {path}\n1 .\n. .", f"{path}:3x3", f'rule = "{path}"\nboard = "3x3"']
        texts += [f'kind = "genre"\nrule = "{path}"\n', f'{{"rule": "{path}", "board": [[1]]}}']
        for text in texts:
            with pytest.raises(Refused, match=r"among the files|no built-in genre"):
                Setter.of(text)
        with pytest.raises(Refused, match="among the files"):
            Setter.of("1 .\n. .", rule=str(path))
        with pytest.raises(Refused):
            Setter().run(starting.generated, str(path), [3, 3], None)
        (setter := Setter("akari")).edit("rules", text=texts[3])
        assert "among the files" in setter.verdict["reason"]
    for text in "private.txt", str(folder / "private.txt"), "-":
        with pytest.raises(Refused, match="this is no puzzle"):
            Setter.of(text)
    assert not touched


def test_each_download_holds_the_puzzle_and_writes_no_file(folder):
    setter = Setter.of_example("akari")
    setter.edit("remark", name="title", value="../My <b> lamps")
    files = dict(map(setter.download, ["puzzle", "json", "dimacs", "svg", "png", "answer", "pdf"]))
    endings = [".toml", ".json", ".cnf", ".svg", ".png", "-answer.png", ".pdf"]
    assert list(files) == [f"my-b-lamps{x}" for x in endings] and not list(folder.iterdir())
    toml, data, dimacs, svg, *pngs, pdf = files.values()
    assert satpuzzle.loads(toml.decode()) == satpuzzle.loads(data.decode()) == setter.puzzle
    assert satpuzzle.loads(toml.decode()).remarks.title == "../My <b> lamps"
    assert dimacs.decode() == satpuzzle.export(setter.puzzle).text and svg.startswith(b"<svg")
    assert all(png.startswith(b"\x89PNG") for png in pngs)
    assert "../My <b> lamps" in PdfReader(BytesIO(pdf)).pages[0].extract_text()


def test_each_link_opens_as_the_same_puzzle():
    setter = Setter.of_example("sudoku")
    for link in setter.run(sharing.links, setter.document)["links"]:
        assert Setter.of(link["address"]).puzzle == setter.puzzle


def test_a_genre_file_that_the_puzzle_does_not_use_is_refused():
    with pytest.raises(Refused, match=r"does not use lamps\.toml"):
        Setter.of(files={"a.txt": "rule: akari\n2 .\n. .\n", "lamps.toml": OWN_GENRE})
    with pytest.raises(Refused, match="none of these genres includes"):
        Setter.of(files={"a.toml": OWN_GENRE, "b.toml": OWN_GENRE})


def test_unexplained_drawings_hold_back_a_verdict_until_they_are_called_decoration():
    line = {"lines": [["R1C1", "R1C2"]], "outlineC": "#123456", "width": 0.1}
    board = {"size": 4, "grid": [[{}] * 4] * 4, "line": [line], "title": "Cut \ud83d"}
    setter = Setter.of(json.dumps(board))
    assert "no rule accounts for its 1 line" in setter.verdict["reason"]
    with pytest.raises(Refused, match="say so under Findings"):
        setter.download("puzzle")
    setter.edit("remark", name="drawings", value="")
    assert setter.findings["count"] == "288" and setter.puzzle.remarks.title == "Cut ?"


def test_what_a_reader_guessed_is_kept_as_a_note():
    assert "read as Minesweeper" in Setter.of(".2.1\n.211").document["remarks"]["notes"]


@pytest.mark.parametrize(
    ("old", "new"),
    [('"0..4"', '"0..4", on = "top"'), ("[clues]", 'lattice = "hexagon"\n[clues]')],
)
def test_rules_that_do_not_fit_the_board_are_a_mistake(old, new):
    setter = Setter.of(OWN_GENRE)
    setter.type("clue", (0, 0), "1")
    setter.edit("rules", text=OWN_GENRE.replace(old, new))
    assert setter.verdict["status"] == "mistake" and setter.clues == {"clue": {(0, 0): 1}}
