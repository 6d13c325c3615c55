"""The words of a quiz's front page: its rules, a line for each question, and the result."""

from typing import TYPE_CHECKING

from textual.content import Content

from grader.points import points_text
from grader.study.view import Mark
from grader.text import Message, Text, join, paragraphs
from tui.look import QUIET, Look, apart, hanging

if TYPE_CHECKING:
    from grader.catalog.quiz import Quiz
    from grader.formula.values import Q
    from grader.study.sitting import Sitting, SittingView

SCORE_WIDTH = 12


def score(earned: "Q", points: "Q") -> Text:
    return Message("app.quiz.score", earned=points_text(earned), points=points_text(points))


def clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def cover_lines(
    look: Look, sitting: "Sitting", view: "SittingView", trouble: Text, width: int
) -> list[Content]:
    title = look.lines(sitting.quiz.title, width, "bold $primary")
    if sitting.writes_file:
        title += look.lines(Message("app.quiz.student", id=sitting.student), width, QUIET)
    if view.finished:
        send = Message("app.quiz.send", file=view.output_name) if view.output else ""
        ending = look.lines(trouble, width, "$error") or look.lines(send, width)
        time_up = look.lines(
            Message("app.quiz.time-up") if view.timed_out else "", width, "$warning"
        )
        return apart(title, time_up + _result_lines(look, view, width), ending)
    instructions = look.lines(sitting.quiz.instructions, width)
    if view.rounds:
        file = Message("app.quiz.file", file=view.output_name) if view.output else ""
        if all(one.done for one in view.rounds):
            ready = look.lines(Message("app.quiz.all-answered"), width, "bold $success")
            return apart(title, instructions, ready + look.lines(file, width, QUIET))
        meanwhile = join((Message("app.quiz.meanwhile"), file))
        return apart(title, instructions, look.lines(meanwhile, width, QUIET))
    dot = look.glyph("• ", "$primary")
    rules = [hanging(dot, look.lines(rule, width - 2)) for rule in _rules(sitting.quiz, view)]
    start = look.lines(Message("app.quiz.start"), width, "bold")
    return apart(title, instructions, [line for rule in rules for line in rule], start)


def question_row(look: Look, view: "SittingView", number: int, width: int) -> Content:
    one, points = view.rounds[number], view.points[number]
    earned = [part.earned for part in one.parts if part.earned is not None]
    worth: Text = Message("app.quiz.worth", points=points_text(points))
    if len(earned) == len(one.parts) and (view.finished or any(part.reply for part in one.parts)):
        worth = score(sum(earned[1:], earned[0]), points)
    figures = look.line(worth, QUIET)
    signs = Content(" ").join(look.sign(part.mark) for part in one.parts)
    right = signs + figures.pad_left(2 + max(SCORE_WIDTH - figures.cell_length, 0))
    left = Content.styled(f"{number + 1:>2}  ", QUIET) + look.line(one.title)
    return look.spread(left, right, width)


def before_handing_in(view: "SittingView") -> Text:
    empty = [part.mark in (Mark.OPEN, Mark.UNREADABLE) for part in view.parts]
    typed = [bool(part.draft) and not part.locked for part in view.parts]
    states = list(zip(empty, typed, strict=True))
    blank, drafts, changed = map(states.count, ((True, False), (True, True), (False, True)))
    return paragraphs(
        Message("app.quiz.confirm"),
        Message("app.quiz.unanswered", count=blank) if blank else None,
        Message("app.quiz.drafts", count=drafts) if drafts else None,
        Message("app.quiz.changed", count=changed) if changed else None,
    )


def _result_lines(look: Look, view: "SittingView", width: int) -> list[Content]:
    held = sum(part.earned is None for part in view.parts)
    result = Message("app.quiz.result", score=score(view.earned, view.marked_points))
    lines = look.lines(result if held < len(view.parts) else "", width, "bold")
    return lines + look.lines(Message("app.quiz.held", count=held) if held else "", width)


def _rules(quiz: "Quiz", view: "SittingView") -> list[Text]:
    points = points_text(view.total)
    rules: list[Text] = [Message("app.quiz.rule.size", count=len(view.points), points=points)]
    if quiz.time_limit:
        minutes, seconds = divmod(quiz.time_limit, 60)
        units = (
            Message("app.quiz.minutes", count=minutes) if minutes else None,
            Message("app.quiz.seconds", count=seconds) if seconds else None,
        )
        rules.append(Message("app.quiz.rule.time", time=join(units)))
    if quiz.attempts:
        rules.append(Message("app.quiz.rule.attempts", count=quiz.attempts))
    if quiz.hints and quiz.hint_cost:
        rules.append(Message("app.quiz.rule.hint-cost", cost=points_text(quiz.hint_cost * 100)))
    else:
        rules.append(Message("app.quiz.rule.hints" if quiz.hints else "app.quiz.rule.no-hints"))
    rules.append(Message("app.quiz.rule.end" if quiz.feedback == "end" else "app.quiz.rule.now"))
    return rules
