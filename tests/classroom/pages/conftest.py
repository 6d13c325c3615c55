from html.parser import HTMLParser

import pytest

COURSE = {
    "coin.yaml": "title: A coin\nmodel: bernoulli\ndraw: {n: 10..40, mu: 0.2..0.8}\n",
    "fixed.yaml": "model: bernoulli\ndata: [1, 0, 1, 1]\n",
    "riddle.yaml": """\
title: A <b>riddle</b>
prompt: 'Is $\\text{<i>}$ small?'
parts:
  - ask: value
    prompt: What is the number?
    answer: 86753
    explanation: PRIVATE-EXPLANATION
    hints: [PRIVATE-HINT]
    mistakes: [{answer: 31337, feedback: PRIVATE-FEEDBACK}]
""",
    "week.yaml": """\
title: Week 3
seed: PRIVATE-SEED
exercises: [coin, fixed, {exercise: riddle, points: 2}]
""",
    "roster.csv": "student,name,email\n1,김민준,one@example.edu\n2,<u>Ana</u>,two@example.edu\n",
}


class Page(HTMLParser):
    """What a browser would find in a page."""

    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self._words = [], [], []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        if self.lasttag != "style":
            self._words.append(data)

    @property
    def text(self):
        return " ".join(" ".join(self._words).split())

    @property
    def is_self_contained(self):
        fetching = {"script", "link", "img", "iframe", "object"} & set(self.tags)
        links = [value for name, value in self.attributes if name in ("href", "src")]
        return not fetching and all(link.startswith("./") for link in links)


@pytest.fixture
def page():
    return lambda source: Page(source if isinstance(source, str) else source.read_text("utf-8"))


@pytest.fixture
def course(tmp_path, monkeypatch):
    folder = tmp_path / "course"
    folder.mkdir()
    for name, text in COURSE.items():
        (folder / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(folder)
    return folder
