"""The language of a command's output, and its notices on standard error."""

import locale
import os
from collections.abc import Iterable

import click

from grader.errors import Notice
from grader.messages import DEFAULT_LANGUAGE, LANGUAGES
from grader.text import Text

LANGUAGE_KEY = "mlequiz.language"


def locale_language() -> str:
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of them, and names its locales like "Korean_Korea".
    setting = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    language = locale.normalize(setting.partition("_")[0]).partition("_")[0].lower()
    return language if language in LANGUAGES else DEFAULT_LANGUAGE


def chosen_language() -> str:
    return click.get_current_context().meta.get(LANGUAGE_KEY) or locale_language()


def tell(text: Text, language: str) -> None:
    """Progress, summaries and warnings go to standard error."""
    from grader.typeset.plain import plain

    click.echo(plain(text, language), err=True)


def report(notices: Iterable[Notice], language: str) -> None:
    for notice in notices:
        tell(notice.text, language)
