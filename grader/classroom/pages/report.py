"""The class report: one page that says what to teach again."""

from statistics import fmean, median

from grader.classroom.pages import analysis
from grader.classroom.pages.render import render
from grader.classroom.results import Results
from grader.questions.verdict import Status

# A part on which the class earned less than this share is worth another lesson.
_HARD = 0.6


def class_report(results: Results, language: str) -> str:
    shares = analysis.score_shares(results)
    parts = analysis.part_summaries(results)
    hard = [part for part in parts if part.facility is not None and part.facility < _HARD]
    totals = results.totals.values()
    return render(
        "report",
        language,
        results=results,
        handed_in=sum(not total.missing for total in totals),
        incomplete=sum(not total.missing and not total.complete for total in totals),
        mean=fmean(shares) if shares else None,
        median=median(shares) if shares else None,
        bands=analysis.score_bands(results),
        parts=parts,
        hard=sorted(hard, key=lambda part: part.facility or 0),
        mistakes=analysis.named_mistakes(results),
        held=[row for row in results.rows if row.points is None],
        unreadable=[row for row in results.rows if row.verdict.status is Status.INVALID],
        statuses=list(Status),
    )
