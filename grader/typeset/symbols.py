"""What each LaTeX command stands for: its glyph, its ASCII spelling and its kind."""

import re
import unicodedata

from grader.typeset.tree import NOTHING, Kind, Symbol

# An entry is `commands:glyph:ascii`. Left out, the ASCII spelling is the first command's name.
_ENTRIES = {
    Kind.LETTER: """
        alpha:α beta:β gamma:γ delta:δ epsilon,varepsilon:ε zeta:ζ eta:η theta:θ vartheta:ϑ iota:ι
        kappa:κ lambda:λ mu:μ nu:ν xi:ξ omicron:ο pi:π varpi:ϖ rho,varrho:ρ sigma:σ varsigma:ς
        tau:τ upsilon:υ phi:ϕ varphi:φ chi:χ psi:ψ omega:ω ell:ℓ:l imath:ı:i hbar:ℏ""",
    Kind.SIGN: """
        Gamma:Γ Delta:Δ Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Upsilon:Υ Phi:Φ Psi:Ψ Omega:Ω
        infty:∞:inf partial:∂:d nabla:∇:grad top,intercal:⊤:T emptyset,varnothing:∅:{} forall:∀
        exists:∃ neg,lnot:¬:not dots,ldots,dotsc,dotsb:…:... cdots:⋯:... vdots:⋮:: ddots:⋱:...
        square,Box:□:[] blacksquare:■:[] checkmark:✓:ok dagger:†:+ star:⋆:* bullet:•:* angle:∠
        triangle:△ backslash:\\:\\ _:_:_ #:#:# $:$:$ &:&:&""",
    Kind.POSTFIX: "prime:′:' %:%:% degree:°:deg",
    Kind.LARGE: "sum:∑ prod:∏ int:∫ iint:∬ oint:∮ bigcup:⋃:union bigcap:⋂:intersection",
    Kind.OPERATOR: """
        cdot:·:* times:×:* div:÷:/ pm:±:+/- mp:∓:-/+ ast:∗:* circ:∘:o cup:∪:union
        cap:∩:intersect setminus:∖:\\ otimes:⊗:(x) oplus:⊕:(+) odot:⊙:(.) wedge,land:∧:and
        vee,lor:∨:or bmod,mod:mod:mod""",
    Kind.RELATION: """
        le,leq,leqslant:≤:<= ge,geq,geqslant:≥:>= lt:<:< gt:>:> ne,neq:≠:!= approx:≈:~=
        sim:∼:~ simeq:≃:~= cong:≅:~= equiv:≡:== propto:∝:prop.to ll:≪:<< gg:≫:>> in:∈
        notin:∉:not-in ni:∋:contains subset:⊂ subseteq:⊆ supset:⊃ supseteq:⊇ mid:∣:|
        parallel:∥:|| perp:⊥:_|_ to,rightarrow,longrightarrow:→:-> gets,leftarrow:←:<-
        leftrightarrow:↔:<-> mapsto:↦:|-> Rightarrow,Longrightarrow,implies:⇒:=>
        Leftarrow,Longleftarrow,impliedby:⇐:<== iff,Leftrightarrow,Longleftrightarrow:⇔:<=>
        uparrow:↑:up downarrow:↓:down nearrow:↗:up searrow:↘:down succ:≻:> prec:≺:<
        succeq:⪰:>= preceq:⪯:<= coloneqq:≔::= triangleq:≜::= doteq:≐:~= therefore:∴:so
        because:∵ lesssim:≲:<~ gtrsim:≳:>~""",
    Kind.COMMA: "colon:∶::",
    Kind.OPEN: "lbrace,{:{:{ lbrack:[:[ langle:⟨:< lfloor:⌊:floor( lceil:⌈:ceil(",
    Kind.CLOSE: "rbrace,}:}:} rbrack:]:] rangle:⟩:> rfloor:⌋:) rceil:⌉:)",
    Kind.BAR: "vert,lvert,rvert:|:| Vert,lVert,rVert,|:‖:||",
}
_FUNCTIONS = """log ln lg exp sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth det
    dim ker deg gcd Pr arg tr"""
# Names that take their subscript underneath.
LIMIT_NAMES = ("max", "min", "sup", "inf", "lim", "limsup", "liminf", "argmax", "argmin")
_CHARACTERS = {
    Kind.OPERATOR: "+",
    Kind.SLASH: "/",
    Kind.RELATION: "=<>:",
    Kind.COMMA: ",;",
    Kind.POSTFIX: "!.",
    Kind.OPEN: "([",
    Kind.CLOSE: ")]",
}

SPACE = Symbol(Kind.SPACE, " ", " ")
GAP = Symbol(Kind.GAP, " ", " ")


def _symbols() -> dict[str, Symbol]:
    found: dict[str, Symbol] = {}
    for kind, entries in _ENTRIES.items():
        for entry in entries.split():
            names, glyph, *spelling = entry.split(":", 2)
            commands = names.split(",")
            symbol = Symbol(kind, glyph, spelling[0] if spelling else commands[0])
            found |= {f"\\{name}": symbol for name in commands}
            found.setdefault(glyph, symbol)
    for kind, characters in _CHARACTERS.items():
        found |= {character: Symbol(kind, character, character) for character in characters}
    found |= {f"\\{name}": Symbol(Kind.FUNCTION, name, name) for name in _FUNCTIONS.split()}
    found |= {f"\\{name}": Symbol(Kind.LARGE, name, name) for name in LIMIT_NAMES}
    found |= dict.fromkeys(("-", "−"), Symbol(Kind.OPERATOR, "−", "-"))
    found |= dict.fromkeys(("~", "\\ ", "\\,", "\\:", "\\;", "\\>", "\\enspace"), SPACE)
    found |= dict.fromkeys(("\\quad", "\\qquad"), GAP)
    return found | {"'": found["′"], "*": found["∗"]}


# By command, and by the character as typed.
SYMBOLS = _symbols()

# The combining mark, the mark that stands alone, and the ending of the ASCII name.
ACCENTS = {
    **dict.fromkeys(("\\hat", "\\widehat"), ("\u0302", "ˆ", "_hat")),
    **dict.fromkeys(("\\bar", "\\overline"), ("\u0304", "¯", "bar")),
    **dict.fromkeys(("\\tilde", "\\widetilde"), ("\u0303", "˜", "_tilde")),
    "\\check": ("\u030c", "ˇ", "_check"),
    "\\dot": ("\u0307", "˙", "_dot"),
    "\\ddot": ("\u0308", "¨", "_ddot"),
    "\\vec": ("\u20d7", "→", "_vec"),
}

ALPHABETS = {"\\mathcal": "SCRIPT", "\\mathscr": "SCRIPT", "\\mathbb": "DOUBLE-STRUCK"}

ENVIRONMENTS = {
    **dict.fromkeys(("matrix", "smallmatrix", "array"), (NOTHING, NOTHING)),
    "pmatrix": (SYMBOLS["("], SYMBOLS[")"]),
    "bmatrix": (SYMBOLS["["], SYMBOLS["]"]),
    "Bmatrix": (SYMBOLS["{"], SYMBOLS["}"]),
    "vmatrix": (SYMBOLS["|"], SYMBOLS["|"]),
    "Vmatrix": (SYMBOLS["‖"], SYMBOLS["‖"]),
    "cases": (SYMBOLS["{"], NOTHING),
}

# Only characters that common terminal fonts have.
RAISED = dict(
    zip(
        "0123456789+−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUW⊤′∗∘",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂᵀ′*°",
        strict=True,
    )
)
LOWERED = dict(
    zip("0123456789+−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)

_TYPED_SCRIPTS = re.compile(r"\\text\w*\{[^}]*\}|([⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+)|([₀-₉ᵢⱼₖₙ]+)")


def with_plain_scripts(latex: str) -> str:
    """`σ²` and `x₁`, as they may be pasted into a formula, written with `^` and `_`."""

    def plain(match: re.Match[str]) -> str:
        if not (match[1] or match[2]):
            return match[0]
        return f"{'^' if match[1] else '_'}{{{unicodedata.normalize('NFKC', match[0])}}}"

    return _TYPED_SCRIPTS.sub(plain, latex)


def character_symbol(character: str) -> Symbol:
    if character in SYMBOLS:
        return SYMBOLS[character]
    if character.isalpha():
        wide = unicodedata.east_asian_width(character) == "W"
        return Symbol(Kind.WORDS if wide else Kind.LETTER, character, character)
    return Symbol(Kind.SIGN, character, character)


def ascii_words(words: str) -> str:
    """Words with the mathematical glyphs among them spelt out."""
    return "".join(
        character if character.isascii() else character_symbol(character).ascii
        for character in words
    )


def alphabet_letter(letter: str, alphabet: str) -> str:
    """A capital in the `SCRIPT` or `DOUBLE-STRUCK` alphabet; anything else stays as it is."""
    for name in (f"{alphabet} CAPITAL {letter}", f"MATHEMATICAL {alphabet} CAPITAL {letter}"):
        try:
            return unicodedata.lookup(name) if letter.isupper() else letter
        except KeyError:
            continue
    return letter
