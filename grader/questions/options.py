"""Reading a choice: its letter or number, or the option's own words as a form exports them."""

import re
import unicodedata
from collections.abc import Sequence

from grader.errors import ReadError
from grader.messages import LANGUAGES
from grader.text import Message, Text, source
from grader.typeset.plain import plain

_FILLER = re.compile(
    r"\b(?:and|lines?|options?|choices?|steps?)\b|(?<=\d)(?:st|nd|rd|th)\b"
    r"|번째|번|줄|행|보기|와|과|및|그리고"
)
_CIRCLED = re.compile("[①-⑳]")
_LABEL = re.compile(r"^[\w-]+ ?[=:] ?")
_SEPARATORS = re.compile(r"[\s,;&+.:()\[\]{}#]+")


def _folded(text: str) -> str:
    return " ".join(
        unicodedata.normalize("NFKC", _CIRCLED.sub(r" \g<0> ", text)).casefold().split()
    )


class OptionReader:
    def __init__(self, options: Sequence[tuple[str, Text]], several: bool) -> None:
        self._labels = [label for label, _ in options]
        self._several = several
        self._by_label = {label.casefold(): label for label in self._labels}
        self._by_words: dict[str, set[str]] = {}
        for label, text in options:
            for language in LANGUAGES:
                for words in (
                    plain(text, language),
                    plain(text, language, True),
                    source(text, language),
                ):
                    for form in (words, f"{label}. {words}", f"{label}) {words}"):
                        self._by_words.setdefault(_folded(form), set()).add(label)
        # Where an option is itself a number, "2" cannot also mean the second one.
        if not any(words.isdigit() for words in self._by_words):
            self._by_label |= {str(at): label for at, label in enumerate(self._labels, 1)}

    def read(self, text: str) -> frozenset[str]:
        """The labels chosen."""
        folded = _folded(text)
        chosen = self._labels_in(folded) or self._words_in(folded)
        chosen = chosen or self._labels_in(_LABEL.sub("", folded))
        if not chosen:
            message = Message("feedback.no-option", first=self._labels[0], last=self._labels[-1])
            raise ReadError("unreadable", message)
        if len(chosen) > 1 and not self._several:
            raise ReadError("two-answers", Message("feedback.one-option"))
        return chosen

    def _labels_in(self, folded: str) -> frozenset[str]:
        tokens = [token for token in _SEPARATORS.split(_FILLER.sub(" ", folded)) if token]
        if folded in self._by_words and folded not in self._by_label:
            return frozenset()
        if self._several and len(tokens) == 1 and tokens[0].isalpha():
            letters = list(tokens[0])
            tokens = letters if letters == sorted(set(letters)) else tokens
        if all(token in self._by_label for token in tokens):
            return frozenset(self._by_label[token] for token in tokens)
        return frozenset()

    def _words_in(self, folded: str) -> frozenset[str]:
        """Forms join the words of several options with commas or semicolons."""
        chosen: set[str] = set()
        longest_first = sorted(self._by_words, key=len, reverse=True)
        while folded:
            for words in longest_first:
                rest = folded.removeprefix(words)
                if rest != folded and rest[:1] in ",;" and len(self._by_words[words]) == 1:
                    chosen |= self._by_words[words]
                    folded = rest.lstrip(",; ")
                    break
            else:
                return frozenset()
        return frozenset(chosen)
