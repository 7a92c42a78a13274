"""An edit, and the board as the page then shows it."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any

from satpuzzle.errors import PuzzleError
from satpuzzle.families import settings
from satpuzzle.studio.editors import editor_for
from satpuzzle.studio.editors.base import REMARKS, Editor, Tool
from satpuzzle.studio.jobs import Errand
from satpuzzle.studio.places import Json, Place, drawn, id_of, is_side
from satpuzzle.words import printable, quoted

LONGEST_TYPED = 1000


def shown(errand: Errand, document: Json, kit: str = "") -> Json:
    """`kit` is the key of the tools that the page has already."""
    return _view(editor_for(document), kit)


def edited(errand: Errand, document: Json, kit: str, edit: Json) -> Json:
    """With the new `document`. Nothing, if the page has no reason to ask again."""
    editor, keys = editor_for(document), dict(edit)
    before = editor.document()
    EDITS[settings.one_of("edit", keys.pop("do", None), EDITS)](editor, **keys)
    if (after := editor.document()) == before and edit["do"] != "rules":
        return {}
    return {"document": after, "notice": editor.notice, **_view(editor_for(after), kit)}


def _stroke(editor: Editor, tool: str, strokes: list[list[str]], again: bool = False) -> None:
    own = _tool(editor, tool)
    named = (map(editor.places.named, ids) for ids in strokes)
    places = [[x for x in stroke if _reaches(editor, own, x)] for stroke in named]
    if len(places) == own.strokes and all(places):
        own.stroke(places, again)


def _type(editor: Editor, tool: str, at: str, typed: str) -> None:
    """The chosen tool has the first right to a key, but any other may take it."""
    own, place = _tool(editor, tool), editor.places.named(at)
    if not 0 < len(typed) <= LONGEST_TYPED:
        raise PuzzleError("that is too much for one place")
    tools = [x for x in (own.typist, own, *editor.tools.values()) if x]
    if own.gesture == "trace" and place not in editor.places.within(("cells",)):
        tools = [own]  # whose number must not become another clue in the margin
    if not any(x.type(place, typed) for x in tools if _reaches(editor, x, place)):
        raise PuzzleError(f"{quoted(typed[-1])} stands for nothing here. {own.hint}")


def _erase(editor: Editor, tool: str, at: list[str]) -> None:
    """What the chosen tool has there; or if it has nothing, what the eraser would take."""
    own, *_, eraser = _tool(editor, tool), *editor.tools.values()
    places = list(map(editor.places.named, at))
    for one in filter(None, (own.typist, own, eraser)):
        if sum(one.erase(place) for place in places if _reaches(editor, one, place)):
            return


def _resize(editor: Editor, rows: Any, columns: Any) -> None:
    editor.resize((settings.whole("rows", rows), settings.whole("columns", columns)))


def _remark(editor: Editor, name: str, value: str) -> None:
    editor.remark(settings.one_of("remark", name, REMARKS), settings.text(name, value))


EDITS: dict[str, Callable[..., None]] = {
    "stroke": _stroke,
    "type": _type,
    "erase": _erase,
    "resize": _resize,
    "remark": _remark,
    "set": lambda editor, name, value: editor.set(name, value),
    "toggle": lambda editor, name, on: editor.toggle(name, on),
    "rules": lambda editor, text: editor.set_rules(text),
    "clear": lambda editor: editor.clear(),
}


def _tool(editor: Editor, name: str) -> Tool:
    if name not in editor.tools:
        raise PuzzleError("the board no longer has that tool")
    return editor.tools[name]


def _reaches(editor: Editor, tool: Tool, place: Place) -> bool:
    return place in editor.places.within(tool.sets)


def _view(editor: Editor, known_kit: str) -> Json:
    places, ends, contents = editor.places, editor.loose_ends(), dict[str, list[str]]()
    for place, words in (x for tool in editor.tools.values() for x in tool.contents()):
        contents.setdefault(id_of(place), []).append(words)
    key = sha256(repr(editor.kit_key()).encode()).hexdigest()
    return {
        "name": printable(editor.name),
        "size": places.size,
        "extent": places.extent,
        "remarks": editor.remarks,
        "picture": drawn(editor.picture()),
        "contents": contents,
        "painted": list(map(id_of, editor.painted())),
        "freeCells": [id_of(x) for x in ends if not is_side(x)],
        "looseBorders": [places.segment(x) for x in ends if is_side(x)],
        "fields": [field._asdict() for field in editor.fields()],
        "kitKey": key,
        "kit": None if key == known_kit else _kit(editor),
    }


def _kit(editor: Editor) -> Json:
    """What seldom changes, and is too large to send with each edit."""
    sets = {name for tool in editor.tools.values() for name in tool.sets}
    sets |= {"corners"} if "sides" in sets else set()  # the keyboard's way from side to side
    return {
        "places": editor.places.described(sorted(sets)),
        "tools": [_described(name, tool) for name, tool in editor.tools.items()],
        "canResize": editor.can_resize,
        "isSquare": editor.is_square,
        "about": editor.about(),
        "rules": editor.rules(),
        "extrasName": editor.extras_name,
        "extras": [
            {key: x for key, x in extra._asdict().items() if key != "is_on"} | {"isOn": extra.is_on}
            for extra in editor.extras()
        ],
    }


def _described(name: str, tool: Tool) -> Json:
    return {
        "name": name,
        "label": tool.label,
        "hint": tool.hint.strip(),
        "icon": tool.icon(),
        "sets": tool.sets,
        "gesture": tool.gesture,
        "strokes": tool.strokes,
        "keys": (tool.typist or tool).keys,
        "takesLists": tool.takes_lists,
    }
