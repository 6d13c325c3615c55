"""Unicode, LaTeX, Korean and pasted program output, rewritten as the plain text that is parsed."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader.formula.characters import plain_characters
from grader.formula.names import GREEK


class _Rule(NamedTuple):
    # The pattern is tried only on text that holds this.
    trigger: str
    pattern: re.Pattern[str]
    replacement: Callable[[re.Match[str]], str]


def _rule(trigger: str, pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> _Rule:
    if isinstance(replacement, str):
        return _Rule(trigger, re.compile(pattern), lambda match: match.expand(replacement))
    return _Rule(trigger, re.compile(pattern), replacement)


def _decomposed(text: str) -> str:
    return plain_characters(unicodedata.normalize("NFKD", text))


def _period(match: re.Match[str]) -> str:
    return f"overline{{{re.sub(r'[^0-9]', '', match[0])}}}"


def _fraction(match: re.Match[str]) -> str:
    return "frac{{{}}}{{{}}}".format(*_decomposed(match[0]).split("/"))


def _accented(match: re.Match[str]) -> str:
    accent = {"widehat": "hat", "overline": "bar", "widetilde": "tilde"}.get(match[1], match[1])
    return f"{match[2] or match[4] or match[5]}_{accent}{match[3] or ''}"


def _command(match: re.Match[str]) -> str:
    # An unknown symbol keeps its backslash, and so stays unreadable.
    return _COMMANDS.get(match[1], match[1] if match[1].isalpha() else match[0])


def _by_spelling(forms: dict[str, str]) -> dict[str, str]:
    return {form: plain for plain, spellings in forms.items() for form in spellings.split()}


_SYMBOLS = GREEK | _by_spelling(
    {
        "_hat": "\u0302",
        "_bar": "\u0304 \u0305",
        "_tilde": "\u0303",
        "": "\u20d7",
        "cbrt": "∛",
        "inf": "∞",
        "<=": "≤",
        ">=": "≥",
        "=>": "⇒ ⟹ → ∴",
        "...": "… ⋯",
        " in ": "∈",
        "T": "⊤",
        "floor(": "⌊",
        "ceil(": "⌈",
        ")": "⌋ ⌉",
        "none": "∅",
    }
)
_COMMANDS = {" ": " ", "\n": " "} | _by_spelling(
    {
        "": "( ) [ ] ! left right big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr "
        "displaystyle textstyle limits boxed fbox rm bf it vec mathbf boldsymbol bm pmb mathrm "
        "text textbf mathit mathsf mathcal underline",
        " ": ", ; : > quad qquad space enspace thinspace",
        ";": "\\ cr",
        "{": "{ lbrace",
        "}": "} rbrace",
        "[": "lbrack",
        "]": "rbrack",
        "<": "langle lt",
        ">": "rangle gt",
        "|": "vert lvert rvert mid",
        "%": "%",
        "_": "_",
        "*": "cdot times ast",
        "/": "div",
        "frac": "dfrac tfrac cfrac nicefrac sfrac",
        "binom": "dbinom tbinom",
        "≈": "approx simeq sim cong fallingdotseq doteq",
        "=": "equiv coloneqq",
        "∝": "propto",
        "=>": "Rightarrow implies therefore to rightarrow",
        "<=": "le leq leqslant",
        ">=": "ge geq geqslant",
        "≠": "ne neq",
        "±": "pm mp",
        "...": "dots ldots cdots",
        "T": "top intercal",
        "'": "prime",
        "l": "ell",
        "∂": "partial",
        "inf": "infty",
        " in ": "in",
        "floor(": "lfloor",
        "ceil(": "lceil",
        ")": "rfloor rceil",
        "none": "emptyset varnothing",
        "epsilon": "varepsilon",
        "theta": "vartheta",
        "phi": "varphi",
    }
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_LOWERED = "₀-₉"
_DOT = "[\u0304\u0305\u0307]"
_MATRIX = r"(?:[pbB]|small)?matrix\*?|array"
_FONT = r"text\w{0,6}|math(?:rm|bf|it|sf|cal)|operatorname|boldsymbol|bm|mbox"
_ONE_SYMBOL = r"[0-9]|(?<=\s)[A-Za-z]|\\(?:" + "|".join(GREEK.values()) + ")"

_UNICODE_RULES = (
    _rule("", rf"(?:[0-9]{_DOT})+(?:[0-9]{{1,99}}\u0307)?", _period),
    _rule("/", rf"[{_RAISED}]{{1,99}}/[{_LOWERED}]+", _fraction),
    _rule("", "[¼-¾⅐-⅞]", _fraction),
    _rule("", rf"[{_RAISED}⁺⁻⁽⁾ⁿⁱˣʸᵏᵐᵗᵃᵇᵀᴺᶿ]+", lambda match: f"^{{{_decomposed(match[0])}}}"),
    _rule("", rf"[{_LOWERED}ₐₑₓₖₘₙₚᵢⱼ]+", lambda match: f"_{{{_decomposed(match[0])}}}"),
    _rule("", "[âāêŷȳŝẑÂĀŜŶȲ]", lambda match: _decomposed(match[0])),
    # A hat typed after the square belongs to the letter.
    _rule("\u0302", r"(\^\{2\})(\u0302)", r"\2\1"),
    _rule("", f"[{''.join(_SYMBOLS)}]", lambda match: _SYMBOLS[match[0]]),
    _rule("분의", r"(?<![0-9.])([0-9]+) ?[와과] ?(?=[0-9]+ ?분의)", r"\1 "),
    _rule(
        "분의",
        r"(?<![0-9A-Za-z.])([0-9A-Za-z.]+) ?분의 ?([0-9A-Za-z.]*[0-9A-Za-z])",
        r"frac{\2}{\1}",
    ),
    _rule("", r"(?:입니다|이다|이에요|예요|이요|(?<![가-힣])[임요])[.!]?\s*$", ""),
    _rule("", r"(?:정도|쯤)\s*$", ""),
    # Words that only count. A unit stays unread, since it may not be the one asked for.
    _rule("", r"(?<=[0-9]) ?(?:명|개|마리|건|배|회|번)(?=\s{0,9}(?:[,;]|$))", ""),
    _rule("", r"(?:은|는|^ ?정?답(?![가-힣]))(?=[ 0-9:-])", "="),
    _rule("", r"(?<![가-힣])(?:대략|약)(?![가-힣])", "≈"),
    _rule("답", r"^ ?정?답\)", "="),
    _rule("즉", r",? ?즉,?", "="),
    _rule("마이너스", "마이너스 ?", "-"),
    _rule("루트", "루트", "√"),
    _rule("", "퍼센트|프로", "%"),
)
_RULES = (
    _rule("$", r"\\?\$", ""),
    _rule("**", r"(?s)^\s*\*\*(.*)\*\*", r"\1"),
    _rule("`", "`", ""),
    _rule('"', r'(?s)^\s*"(.*)"', r"\1"),
    # A spreadsheet's apostrophe, which keeps a cell as text, or a pair of quotes.
    _rule("'", r"(?s)^\s*'(.*?)'?$", r"\1"),
    _rule("{,}", r"\{,\}", ","),
    _rule("{.}", r"\{\.\}", "."),
    _rule("\\dot", r"\\dot ?\{?[0-9]\}?(?:[0-9]{0,99}\\dot ?\{?[0-9]\}?)?", _period),
    _rule("\\", r"\\(?:overline|bar) ?(?:\{[0-9]+\}|[0-9])", _period),
    _rule("\\", rf"\\(?:{_FONT}) ?\{{([^{{}}]*)\}}", r"\1"),
    _rule(
        "\\",
        r"\\(hat|widehat|bar|overline|tilde|widetilde) ?"
        r"(?:\{ ?\\?([A-Za-z]++)((?:[^{}]|\{\w*\}){0,20})\}|\\([A-Za-z]+)|([A-Za-z]))",
        _accented,
    ),
    _rule("frac", rf"(\\[dtc]?frac) ?({_ONE_SYMBOL}) ?([0-9])", r"\1{\2}{\3}"),
    _rule("frac", r"(\\[dtc]?frac) ?([0-9])", r"\1{\2}"),
    _rule("\\sqrt", r"\\sqrt ?([0-9])(?![0-9.])", r"sqrt{\1}"),
    _rule("binom", rf"(\\[dt]?binom) ?({_ONE_SYMBOL}) ?([0-9])", r"\1{\2}{\3}"),
    _rule("\\over", r"\{([^{}]*?)\\over(?![a-z])([^{}]*)\}", r"frac{\1}{\2}"),
    _rule("\\choose", r"\{([^{}]*?)\\choose([^{}]*)\}", r"binom{\1}{\2}"),
    _rule("&", r"(?:\\\\\s{0,20})?& ?(?==|\\approx)", ""),
    _rule("\\\\[", r"(\\\\)\[[0-9.]+(?:pt|mm|ex|em)\]", r"\1"),
    _rule("\\begin", rf"\\begin\{{(?:{_MATRIX})\}}(?:\{{[lcr| ]+\}})?", "["),
    _rule("\\end", rf"\\end\{{(?:{_MATRIX})\}}", "]"),
    _rule("\\end", r"\\(?:begin|end)\{(?:equation|align|aligned|displaymath)\*?\}", ""),
    _rule("\\", r"(?s)\\([A-Za-z]+|.)", _command),
    _rule("C", r"(?:\{\}|(?<![\w)}]))[_^]\{?(\w{1,9})\}? ?C_\{?(\w{1,9})\}?", r"binom{\1}{\2}"),
    _rule("_{", r"_\{([0-9]), ?([0-9])\}", r"_\1\2"),
    _rule("_{", r"(?<!log)_\{ ?([\w()]+) ?\}", r"_\1"),
    _rule("_(", r"\b[xX]_\(([nN1])\)", lambda match: "xmin" if match[1] == "1" else "xmax"),
    _rule("hat", r"\b(hat)[({]([A-Za-z]\w{0,20})[)}]", r"\2_\1"),
    _rule("bar", r"\b(bar)[({]([A-Za-z]\w{0,20})[)}]", r"\2_\1"),
    _rule("hat", r"(?<=\w)[-^. ]hat\b", "_hat"),
    _rule("bar", r"(?<=\w)[-^. ]bar\b", "_bar"),
    _rule("+-", r"(?:^|(?<=[ =]))\+-(?= )|(?:^|(?<==)|(?<== ))\+-", "±"),
    _rule("%", r"(?<![0-9])%(?=pi\b|e\b)", ""),
    _rule(".", r"\b(?:np|numpy|[mM]ath|sp|sympy|scipy|special|torch)\.(?=[A-Za-z])", ""),
    _rule(".", r"(\.[0-9]++) (?=[eE][-+]?[0-9])", r"\1"),
    _rule(".", r"(?<![.0-9])\.(?=[*/^])", ""),
    _rule("][", r"(?<=[0-9.]\])(?=\[[^\]]*[0-9.][ ,]+[-0-9.])", ","),
    _rule(" and ", r"^(\s*-?[0-9]+) and (?=[0-9]+/[0-9]+\s*$)", r"\1 "),
    _rule("and", r", ?and\b", ","),
    _rule("i.e.", r",? ?\bi\.e\.,?", "="),
    _rule(" over ", r"(?<=[0-9]) over (?=[0-9])", "/"),
    _rule(" out of ", r"(?<=[0-9]) out of (?=[0-9])", "/"),
    _rule("MLE", r"(?<=[0-9)\]}]) (?:\(MLE\)|is the MLE)(?=\.?\s*$)", ""),
    _rule("dtype", r",\s{0,40}dtype=[\w.']+", ""),
    # R numbers the rows and columns that it prints.
    _rule("[1]", r"(?m)^ *(?:## )?\[[0-9]+\] +(?=[-0-9])", ""),
    _rule("[,1]", r"\[,[0-9]+\]", ""),
    _rule("[1,]", r"\[([0-9]+),\] ", lambda match: "" if match[1] == "1" else ";"),
)


_ANY_TRIGGER = re.compile("|".join(re.escape(rule.trigger) for rule in _RULES))


def _rules_for(text: str) -> tuple[_Rule, ...]:
    if not text.isascii():
        return _UNICODE_RULES + _RULES
    return _RULES if _ANY_TRIGGER.search(text) else ()


def respell(text: str) -> str:
    if not text.isascii():
        text = plain_characters(text)
    for trigger, pattern, replacement in _rules_for(text):
        if trigger in text:
            text = pattern.sub(replacement, text)
    return text


def typed_column(text: str, column: int) -> int:
    """Where a column of `respell(text)` stands in the text as typed."""
    if text.isascii() and not _rules_for(text):
        return min(column, len(text))
    origins = [place for place, each in enumerate(text) for _ in plain_characters(each)]
    origins.append(len(text))
    text = plain_characters(text)
    for rule in _rules_for(text):
        if rule.trigger in text:
            origins = list(_moved(origins, rule, text))
            text = rule.pattern.sub(rule.replacement, text)
    return origins[min(column, len(text))]


def _moved(origins: list[int], rule: _Rule, text: str) -> Iterator[int]:
    position = 0
    for match in rule.pattern.finditer(text):
        yield from origins[position : match.start()]
        yield from [origins[match.start()]] * len(rule.replacement(match))
        position = match.end()
    yield from origins[position:]
