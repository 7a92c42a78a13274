"""A setter at the studio's jobs, with no server and no browser."""

import json
from base64 import b64decode, b64encode

from satpuzzle.questions.live import LiveSolver
from satpuzzle.studio.editors import editor_for
from satpuzzle.studio.jobs import Errand, done, editing, findings, opening, sharing, starting
from satpuzzle.studio.places import id_of
from satpuzzle.watch import Deadline


class Refused(Exception):
    pass


class Setter:
    def __init__(self, key=None, size=None):
        self.solver = LiveSolver()
        if key:
            self.start(starting.blank, key, size)

    @classmethod
    def of_example(cls, key):
        return cls().start(starting.example, key)

    @classmethod
    def of(cls, text="", files=None, rule="", number=0):
        data = {name: b64encode(x.encode()).decode() for name, x in (files or {}).items()}
        return cls().start(opening.opened, text, data, rule, number)

    def run(self, job, *arguments, seconds=60):
        """With all that it told on the way, as the page would have it."""
        told = {}
        result = done(job, Errand(Deadline(seconds), self.solver, told.update), *arguments)
        if "error" in result:
            raise Refused(result["error"])
        return json.loads(json.dumps(told | result))

    def start(self, job, *arguments):
        self.document = self.run(job, *arguments)["document"]
        return self

    def edit(self, do, **keys):
        view = self.run(editing.edited, self.document, self.kit_key, {"do": do, **keys})
        self.document, self.kit_key = view.get("document", self.document), view.get("kitKey", "")
        return view

    kit_key = ""

    def drag(self, tool, *places, again=False):
        return self.edit("stroke", tool=tool, strokes=[list(map(id_of, places))], again=again)

    def type(self, tool, place, text):
        for end in range(1, len(text) + 1):
            self.edit("type", tool=tool, at=id_of(place), typed=text[:end])

    def erase(self, tool, *places):
        self.edit("erase", tool=tool, at=list(map(id_of, places)))

    @property
    def puzzle(self):
        return editor_for(self.document).puzzle()

    @property
    def clues(self):
        clues = editor_for(self.document).sketch.board().clues
        return {name: dict(values) for name, values in clues.items() if values}

    @property
    def verdict(self):
        return self.run(findings.verdict, self.document)

    @property
    def findings(self):
        found = self.verdict
        return found | self.run(findings.DETAILS[found["status"]], self.document)

    def download(self, what):
        file = self.run(sharing.download, self.document, what)
        return file["name"], b64decode(file["data"])
