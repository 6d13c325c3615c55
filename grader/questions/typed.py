"""Marking a typed number, vector, matrix or formula: key, follow-through, mistakes, advice."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from sympy import Expr

from grader.errors import AuthorError, ReadError
from grader.formula.compare import Comparison, FormulaKey, Match, NumberKey
from grader.formula.reader import Reading, is_blank
from grader.formula.rounding import Rule
from grader.formula.symbolic import to_sympy
from grader.formula.tree import Node, substitute
from grader.questions.answer import Answer, Slip
from grader.questions.bindings import Bindings
from grader.questions.part import WrongAnswer
from grader.questions.prompted import PromptedPart
from grader.questions.rules import TypedSpec
from grader.questions.spec import text_of
from grader.questions.target import symbols
from grader.questions.verdict import FULL, NOTHING, Status, Verdict
from grader.questions.working import Working, is_workable
from grader.text import Message, join

Key = NumberKey | FormulaKey
RIGHT = Verdict(Status.CORRECT, FULL)
WRONG = Verdict(Status.WRONG, reason="different")
UNDECIDED = Verdict(Status.REVIEW, reason="undecided", feedback=Message("feedback.undecided"))
FOLLOWED = Verdict(Status.FOLLOW_THROUGH, FULL, "follow-through", Message("feedback.followed"))
_EXISTS = Verdict(Status.WRONG, reason="has-an-answer", feedback=Message("feedback.exists"))
_FITS = (Match.SAME, Match.ROUNDING)
_SpecT = TypeVar("_SpecT", bound=TypedSpec)


class TypedPart(PromptedPart[_SpecT]):
    """A kind of question overrides the first four methods with what it knows."""

    def slips(self) -> Iterable[Slip]:
        return ()

    def carry(self, reading: Reading, working: Working) -> None:
        """Note what this wrong answer means for later parts."""

    def follow(self, working: Working, reading: Reading) -> Iterable[Answer]:
        """The answers that follow from the learner's own working."""
        return ()

    def advise(self, reading: Reading) -> Verdict:
        """The verdict on a wrong answer that is no known mistake."""
        return WRONG

    def read(self, text: str) -> Reading:
        """The answer in the variables alone."""
        reading = self.parse(text)
        if self.aliases:
            sides = tuple(map(self.resolved, reading.unchecked_sides))
            adds_constant = reading.adds_constant
            reading = Reading(self.resolved(reading.entries), reading.shape)
            reading.unchecked_sides, reading.adds_constant = sides, adds_constant
        return reading

    def resolved(self, entries: tuple[Node, ...]) -> tuple[Node, ...]:
        return (
            tuple(substitute(entry, self.aliases) for entry in entries) if self.aliases else entries
        )

    @cached_property
    def rounding(self) -> Rule:
        return self.spec.rounding()

    def key_for(self, answer: Answer, rule: Rule | None = None) -> Key:
        if self.variables:
            return FormulaKey(self.resolved(answer.entries), self.variables, self.up_to_constant)
        return NumberKey(answer.entries, rule or self.rounding)

    @cached_property
    def _key(self) -> Key | None:
        return self.key_for(self.answer) if self.answer else None

    def compare_with_key(self, reading: Reading) -> Comparison | None:
        """None when the right answer is `none`."""
        return self._key.compare(reading) if self._key else None

    def prepare(self) -> None:
        _ = self.reader, self.rounding, self._key, self._own_slips

    def judge(self, text: str, answers: Mapping[str, str]) -> Verdict:
        return self.judge_reading(self.read(text), answers)

    def judge_reading(self, reading: Reading, answers: Mapping[str, str]) -> Verdict:
        if reading.is_none:
            return _EXISTS if self.answer else RIGHT
        comparison = self.compare_with_key(reading)
        match = comparison.match if comparison else Match.DIFFERENT
        if match is Match.SAME:
            return RIGHT
        if match is Match.UNDECIDED:
            return UNDECIDED
        followed = self._followed(reading, answers) if answers else None
        if followed and followed.credit == FULL:
            return followed
        if comparison and match is Match.ROUNDING:
            return self._nearly(reading, comparison)
        if followed:
            return followed
        verdict = self._diagnose(reading, _FITS) or self.advise(reading)
        if comparison and match is Match.SOME:
            right = comparison.entries.count(Match.SAME)
            count = Message("feedback.entries", right=right, total=len(comparison.entries))
            return verdict._replace(
                status=Status.PARTIAL,
                credit=comparison.credit,
                reason="some-entries" if verdict.reason == WRONG.reason else verdict.reason,
                feedback=join([count, verdict.feedback]),
            )
        return verdict

    def _nearly(self, reading: Reading, comparison: Comparison) -> Verdict:
        """Digits that go astray towards a known mistake are that mistake, not bad rounding."""
        mistake = self._diagnose(reading, (Match.SAME,))
        if mistake and self.answer:
            briefly = self.key_for(self.answer, Rule(digits=2)).compare(reading)
            if briefly.match is not Match.SAME:
                return mistake
        return self._rounding_verdict(comparison)

    def _rounding_verdict(self, comparison: Comparison) -> Verdict:
        feedback = join([Message("feedback.rounding"), self.spec.rounding_text()])
        return Verdict(Status.PARTIAL, comparison.credit, "rounding", feedback)

    @cached_property
    def bindings(self) -> Bindings:
        earlier = {}
        for part in self.earlier:
            # A faulty earlier part is reported on its own line.
            with suppress(AuthorError):
                if isinstance(part, TypedPart) and part.answer and not part.shape:
                    earlier[part.id] = part.answer.entries[0]
        return Bindings(self.setting.problem, earlier, self.vocabulary)

    @cached_property
    def _own_slips(self) -> list[Slip]:
        slips = []
        for index, mistake in enumerate(self.spec.mistakes):
            path = ("mistakes", index, "answer")
            answer = self.bindings.bind(self.bindings.read(mistake.answer, path), path)
            if answer is None or answer.shape != self.shape:
                raise AuthorError(Message("parts.mistake-shape"), path)
            slips.append(Slip(mistake.reason, answer, text_of(mistake.feedback)))
        return slips

    @cached_property
    def _slips(self) -> list[Slip]:
        return [*self._own_slips, *self.slips()]

    @cached_property
    def _diagnoses(self) -> list[tuple[Key, Verdict]]:
        return [
            (
                self.key_for(slip.answer),
                Verdict(Status.WRONG, NOTHING, slip.reason, slip.feedback, True, slip.step),
            )
            for slip in self._slips
        ]

    def _diagnose(self, reading: Reading, fits: tuple[Match, ...]) -> Verdict | None:
        """The mistake that the answer is, else the first that it nearly is."""
        nearly = None
        for key, verdict in self._diagnoses:
            try:
                match = key.compare(reading).match
            except ReadError:
                continue  # The answer is undefined somewhere that the mistake is not.
            if match is Match.SAME:
                return verdict
            if nearly is None and match in fits:
                nearly = verdict
        return nearly

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        for slip in self._slips:
            spellings = [slip.answer.text]
            if not self.variables and self.rounding == Rule():
                spellings.append(slip.answer.to_three_digits)
            if slip.reason not in self.spec.harmless:
                yield WrongAnswer(slip.reason, tuple(spellings), slip.feedback)

    # Follow-through

    def expression(self, node: Node) -> Expr:
        """A learner's formula in SymPy, in the problem's own symbols."""
        return to_sympy(node, symbols(self.problem))

    def _record(self, text: str, working: Working) -> Match | None:
        """Add this part's answer to the working, unless it cannot be read or is exactly the key."""
        try:
            reading = self.read(text)
            comparison = None if reading.is_none else self.compare_with_key(reading)
            if comparison is None or comparison.match is Match.UNDECIDED:
                return None
            if comparison.match is Match.SAME and not self._is_rounded(reading):
                return None
            if not self.shape:
                working.answers[self.id] = reading.entries[0]
            if is_workable(reading):
                self.carry(reading, working)
        except ReadError:
            return None
        return comparison.match

    def _is_rounded(self, reading: Reading) -> bool:
        pairs = zip(reading.entries, self.answer.entries if self.answer else (), strict=False)
        return any(reading.figures) and any(own.exact != key.exact for own, key in pairs)

    def _followed(self, reading: Reading, answers: Mapping[str, str]) -> Verdict | None:
        working = Working()
        recorded = {
            part._record(answers[part.id], working)
            for part in self.earlier
            if isinstance(part, TypedPart) and not is_blank(answers.get(part.id, ""))
        } - {None}
        if not recorded:
            return None
        # Whoever works on from a decimal that was accepted has made no mistake.
        slipped = recorded != {Match.SAME}
        nearly = None
        try:
            for answer in self.follow(working, reading):
                comparison = self.key_for(answer).compare(reading)
                if comparison.match is Match.SAME:
                    return FOLLOWED if slipped else RIGHT
                if comparison.match is Match.ROUNDING and slipped:
                    nearly = self._rounding_verdict(comparison)
        except ReadError:
            pass  # Nothing follows from working that divides by zero.
        return nearly
