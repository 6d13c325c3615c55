"""What a name is made of: `mu1_hat` is the letter mu, the index 1 and a hat."""

import re
from functools import lru_cache
from typing import NamedTuple

GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ",
        """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau
        upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega""".split(),  # noqa: SIM905
        strict=True,
    )
)
_NAME = re.compile(
    rf"(?P<letter>{'|'.join(GREEK.values())}|[A-Za-z])"
    r"(?P<index>\d*|(?<=x)m|max|min|_(?!hat|bar|tilde)[A-Za-z0-9]+)"
    r"(?:_?(?P<accent>hat|bar|tilde))?(?:_?(?P<late_index>\d+))?"
)
_VARIANCES = ("sigma", "tau")


class Anatomy(NamedTuple):
    letter: str
    subscript: str = ""
    accent: str = ""
    # The name is that of a variance, such as `sigma2`.
    squared: bool = False


@lru_cache(maxsize=1024)
def anatomy(name: str) -> Anatomy:
    """A name that is not built on one letter, such as `trials`, is all `letter`."""
    match = _NAME.fullmatch(name)
    if not match or (match["index"] and match["late_index"]):
        return Anatomy(name)
    letter, accent = match["letter"], match["accent"] or ""
    index = match["late_index"] or match["index"]
    if letter in _VARIANCES and index == "2":
        return Anatomy(letter, "", accent, squared=True)
    return Anatomy(letter, index.lstrip("_"), accent)
