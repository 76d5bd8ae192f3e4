"""The captures of known/capture.cpp, which says what they hold."""

import harness
from harness import run

VIEWS = "summary totals timeline threads functions callpaths code stack log regions".split()
HOSTILE_THREAD = "-\\x1b[2J\\xff;x"
HOSTILE_FUNCTION = 'a,"b";@c\\x1b[31m\\xff'


def by(column, rows):
    return {row[column]: row for row in rows}


def numbers(row, *columns):
    """None stands for an empty cell."""
    return [float(row[column]) if row[column] else None for column in columns]


class Test(harness.Test):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.capture = cls.make("plain")

    @classmethod
    def make(cls, scene):
        path = cls.class_tmp / f"{scene}.apd"
        path.write_bytes(run(harness.BUILD / "tests/known_capture", scene, text=False).stdout)
        return path

    def view(self, name, *options):
        return harness.view(self.capture, name, *options)

    def report(self, *options, status=0):
        return run("apd", "report", self.capture, *options, status=status)
