"""Characters that are other forms of plain ones.

NFKC is no use for this: it turns `2²` into `22` and `1½` into `11⁄2`.
"""

import re
import unicodedata

_FORMS = {
    "-": "−–—‐‑‒―﹣˗➖",
    "+": "﹢➕",
    "*": "×·⋅∙•∗✕✖⨯ㆍ・\u2062",
    "/": "÷∕⁄➗",
    "^": "ˆ",
    "<": "⟨〈〈",
    ">": "⟩〉〉",
    "[": "【",
    "]": "】",
    "|": "∣│",
    "'": "’‘′´",
    '"': "“”",
    ",": "、",
    ".": "。",
    "≈": "≒≃≅≓∼",
    "≤": "≦⩽",
    "≥": "≧⩾",
    "\\": "₩￦",
    "μ": "µ",
    "l": "ℓ",
    "e": "ℯⅇ",
    " ": "\t\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u202f\u205f\u3000\u3164",
    "\n": "\u0085\u2028\u2029",
    "": "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2061\u2063"
    "\u2064\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff",
}
_FULL_WIDTH = range(0xFF01, 0xFF5F)
# Word's equation editor writes its letters and digits in this block.
_MATHEMATICAL = range(0x1D400, 0x1D800)
_TABLE = {
    code: unicodedata.normalize("NFKC", chr(code))
    for code in (*_FULL_WIDTH, *_MATHEMATICAL, *map(ord, "ℎϑϕϵϱ"))
} | {ord(form): plain for plain, forms in _FORMS.items() for form in forms}
# Elsewhere the dot multiplies, but nobody answers with 0 times 75.
_RAISED_POINT = re.compile(r"^(\s*[-−]?0)·(?=[0-9]+\s*$)")


def plain_characters(text: str) -> str:
    """The text with full-width forms, pasted signs and invisible characters made plain."""
    return _RAISED_POINT.sub(r"\1.", text).translate(_TABLE)
