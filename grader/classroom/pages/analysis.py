"""Item analysis of a graded class: how hard each part was, and how it went wrong."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from statistics import correlation, fmean

from grader.classroom.results import Mark, Results, Row
from grader.questions.verdict import Status
from grader.text import Message, Text

# With fewer students a correlation is noise.
FEWEST_FOR_DISCRIMINATION = 5
BANDS = 10


@dataclass(frozen=True)
class PartSummary:
    # One student's row, for the exercise's title and the part's prompt.
    sample: Row
    statuses: Counter[Status]
    # The mean share of the part's points that was earned. None while every row is held.
    facility: float | None
    # The correlation between that share and the student's share of all their other points.
    discrimination: float | None
    # Wrong answers that no known mistake explains, commonest first, each with its count.
    unexplained: list[tuple[Row, int]]

    @property
    def students(self) -> int:
        return self.statuses.total()


@dataclass
class NamedMistake:
    sample: Mark
    students: set[str] = field(default_factory=set)
    # How many made it in each (exercise, part).
    places: Counter[tuple[str, str]] = field(default_factory=Counter)

    @property
    def mending_step(self) -> Text:
        problem = self.sample.task.problem
        steps = problem.steps if problem else ()
        return next((step.title for step in steps if step.id == self.sample.verdict.step), "")


def score_shares(results: Results) -> list[float]:
    """Each complete total as a share of its paper. An incomplete one is not a low score."""
    totals = results.totals.values()
    return [float(t.points / t.max_points) for t in totals if t.complete and t.max_points]


def score_bands(results: Results) -> list[int]:
    """How many complete totals fall in each tenth. Full marks count in the last."""
    bands = Counter(
        min(int((total.points * BANDS / total.max_points).floor()), BANDS - 1)
        for total in results.totals.values()
        if total.complete and total.max_points
    )
    return [bands[band] for band in range(BANDS)]


def part_summaries(results: Results) -> list[PartSummary]:
    rows: dict[tuple[str, str], list[Row]] = {key: [] for key in results.parts}
    for row in results.rows:
        rows[row.exercise, row.part].append(row)
    earned = {
        mark: (float(mark.points), float(mark.max_points))
        for mark in results.marks
        if mark.points is not None and mark.max_points
    }
    totals = {
        id: (float(total.points), float(total.max_points))
        for id, total in results.totals.items()
        if total.complete
    }
    return [_summary(part_rows, earned, totals) for part_rows in rows.values()]


def _summary(
    rows: Sequence[Row],
    earned: dict[Mark, tuple[float, float]],
    totals: dict[str, tuple[float, float]],
) -> PartSummary:
    shares, own, rest = [], [], []
    for row in rows:
        if row.mark not in earned:
            continue
        points, worth = earned[row.mark]
        shares.append(points / worth)
        total, paper = totals.get(row.student, (0, 0))
        if paper > worth:
            own.append(points / worth)
            rest.append((total - points) / (paper - worth))
    return PartSummary(
        sample=rows[0],
        statuses=Counter(row.verdict.status for row in rows),
        facility=fmean(shares) if shares else None,
        discrimination=_correlation(own, rest),
        unexplained=_unexplained(rows),
    )


def _correlation(own: list[float], rest: list[float]) -> float | None:
    if len(own) < FEWEST_FOR_DISCRIMINATION:
        return None
    # Equal scores may differ in a float's last place, which is no variation.
    varied = all(max(values) - min(values) > 1e-9 for values in (own, rest))
    return correlation(own, rest) if varied else None


def _unexplained(rows: Sequence[Row]) -> list[tuple[Row, int]]:
    alike: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if row.verdict.status is Status.WRONG and not row.verdict.diagnosed:
            alike["".join(row.answer.split())].append(row)
    return sorted(((same[0], len(same)) for same in alike.values()), key=lambda pair: -pair[1])


def named_mistakes(results: Results) -> list[NamedMistake]:
    """Commonest first. A student who made one twice counts once."""
    found: dict[Hashable, NamedMistake] = {}
    for row in results.rows:
        verdict = row.verdict
        if verdict.diagnosed:
            # Authors' mistakes may share a code, so the wording tells them apart too.
            said = verdict.feedback
            key = (verdict.reason, said.code if isinstance(said, Message) else said)
            if key not in found:
                found[key] = NamedMistake(row.mark)
            found[key].students.add(row.student)
            found[key].places[row.exercise, row.part] += 1
    return sorted(found.values(), key=lambda mistake: -len(mistake.students))
