import pytest

from grader.catalog.snapshot import freeze, thaw
from grader.errors import InputError
from grader.questions.part import fingerprinted
from grader.questions.registry import asks
from grader.typeset.plain import plain
from tests.questions.posing import COIN, THREE_POINTS, outcome, task_of

EXAMPLES = {
    "value": ", answer: 17/19",
    "formula": ", answer: x^17, variables: [x]",
    "choice": ", options: [{text: one}, {text: two, correct: true, reason: SECRET}]",
    "wrong-line": ", lines: [one, two], wrong: 2, reason: SECRET",
}
ASKS = [ask for ask in asks() if ask != "recorded"]


def example(ask):
    return task_of(COIN, f"{{ask: {ask}, hints: [SECRET]{EXAMPLES.get(ask, '')}}}")


def hints(task, part):
    return [plain(hint.body, "en") for hint in task.part(part).hints]


@pytest.mark.parametrize("ask", ASKS)
def test_every_kind_keeps_the_contract(ask):
    task = example(ask)
    (part,) = task.parts
    assert [finding for finding in task.prove() if not finding.warning] == []
    assert outcome(task, part.key_text) == "correct"
    assert outcome(task, "") == "blank"
    assert outcome(task, "[/2, 1]").startswith("invalid")
    assert plain(part.preview(part.key_text), "en")
    assert [hint.is_answer for hint in part.hints] == [False] * (len(part.hints) - 1) + [True]
    for language in ("en", "ko"):
        assert not any("\\" in plain(text, language) for text in task.texts())


@pytest.mark.parametrize("ask", ASKS)
def test_a_handout_holds_nothing_that_the_author_expects(ask):
    task = example(ask)
    public = freeze(task, public=True)
    assert "SECRET" not in str(public)
    assert "17" not in str(public)
    expected = "review recorded" if ask in EXAMPLES else "correct"
    assert outcome(thaw(public), task.parts[0].key_text) == expected


@pytest.mark.parametrize(
    ("exercise", "parts", "ids"),
    [
        (THREE_POINTS, [], ["mu", "sigma2"]),
        (THREE_POINTS, ["{ask: mle}"], ["mu", "sigma2"]),
        (COIN, ["{ask: score}"], ["score"]),
        (THREE_POINTS, ["{ask: score, of: mu}"], ["mu"]),
        (THREE_POINTS, ["{ask: score, of: mu}", "{ask: mle, of: mu}"], ["score-mu", "mu"]),
        (COIN, ["{ask: score, of: mu}", "{ask: mle}"], ["score", "mu"]),
        (COIN, ["{ask: mle, of: 1 - mu}", "{ask: likelihood}"], ["mle", "likelihood"]),
        ("", ["{ask: value, answer: 1}", "{ask: value, answer: 2}"], ["value", "value-2"]),
    ],
)
def test_default_ids(exercise, parts, ids):
    assert [part.id for part in task_of(exercise, *parts).parts] == ids


def test_hints_climb_from_a_nudge_to_the_data_and_keep_the_answer_for_last():
    *ladder, last = hints(task_of(COIN), "mu")
    assert any("μ³" in body for body in ladder)
    assert not any("3/4" in body or "0.75" in body for body in ladder)
    assert "3/4" in last


def test_a_hint_never_answers_another_part():
    task = task_of(THREE_POINTS)
    assert not any("2/3" in body or "26/9" in body for body in hints(task, "sigma2")[:-1])
    guided = task_of(COIN + "guided: true")
    for part in guided.parts:
        assert not any("μ³" in body or "3 log" in body for body in hints(guided, part.id)[:-1])


def test_one_cell_answers_several_parts():
    assert task_of(THREE_POINTS).split("σ²=26/9, μ=−2/3") == {"mu": "μ=−2/3", "sigma2": "σ²=26/9"}


def test_the_fingerprint_follows_what_was_asked_and_of_whom():
    def fingerprint(text, *parts, student="1"):
        return task_of(text, *parts, student=student).fingerprint

    assert fingerprint(COIN) == fingerprint(COIN + "title: Reworded\n", "{ask: mle, points: 3}")
    assert fingerprint(COIN) != fingerprint(COIN, student="2")
    assert fingerprint(COIN) != fingerprint(COIN.replace("0", "1"))
    assert fingerprint(COIN) != fingerprint(COIN, "{ask: mle, id: mu, of: 1 - mu}")
    value = "{ask: value, prompt: %s, answer: %s}"
    assert fingerprint("", value % ("Q", 1)) == fingerprint("", value % ("Q", 2))
    assert fingerprint("", value % ("Q", 1)) != fingerprint("", value % ("R", 1))


def test_a_new_language_changes_no_fingerprint(monkeypatch):
    def fingerprint(wording):
        part = f"{{ask: choice, prompt: {wording}, options: [a, {{text: b, correct: true}}]}}"
        return task_of(f"prompt: {wording}\n", part).fingerprint

    before = fingerprint("{en: Which, ko: 어느}")
    monkeypatch.setattr("grader.questions.part.LANGUAGES", ("de", "en", "ko"))
    assert fingerprint("{en: Which, ko: 어느}") == before
    assert fingerprinted({"de": "Welche", "en": "Which"}) == {"en": "Which"}
    assert fingerprint("{en: What, ko: 어느}") != before


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("{ask: mle, of: nu}", "mu"),
        ("{ask: mle, of: mue}", "The names are: mu"),
        ("{ask: mle, points: 1e400}", "from 0 to"),
        ("{ask: mle, digits: 3, exact: true}", "one rounding rule"),
        ("{ask: likelihood, at: {mu: 2}}", "0 ≤ μ ≤ 1"),
        ("{ask: likelihood, at: {p: 1/2}}", "not an unknown parameter"),
        ("{ask: log-likelihood, at: {mu: 0}}", "impossible"),
        ("{ask: value, answer: 1/0}", "divides by zero"),
        ("{ask: value, answer: 1, mistakes: [{answer: [1, 2], feedback: x}]}", "same shape"),
        ("{ask: choice, options: [{text: a}, {text: b}]}", "at least one option"),
        ("{ask: wrong-line, lines: [a, b], wrong: 3}", "only 2 lines"),
    ],
)
def test_an_authors_error_names_its_line(part, words):
    with pytest.raises(InputError) as raised:
        task_of(COIN, part).prepare()
    (notice,) = raised.value.notices
    assert notice.line == 3
    assert words in plain(notice.message, "en")


def test_proving_runs_the_authors_tests_and_warns_of_a_mistake_that_passes():
    part = "{ask: mle, tests: [{answer: 1/2, status: correct}, {answer: 1/3, status: correct}]}"
    findings = task_of("model: bernoulli\ndata: [1, 0]\n", part).prove()
    errors = [plain(each.notice.message, "en") for each in findings if not each.warning]
    warnings = [plain(each.notice.message, "en") for each in findings if each.warning]
    assert len(errors) == 1
    assert "'1/3' should be marked 'correct'" in errors[0]
    assert any("'complement'" in warning for warning in warnings)
