"""Characters that would steer a terminal or reorder a line, made visible."""

_CONTROL_PICTURES = 0x2400
_UNSHOWABLE = (
    *range(0x7F, 0xA0),
    *range(0x202A, 0x202F),
    *range(0x2066, 0x206A),
    *range(0xD800, 0xE000),
)
_REPLACEMENTS = (
    {code: chr(_CONTROL_PICTURES + code) for code in range(0x20)}
    | dict.fromkeys(_UNSHOWABLE, "\ufffd")
    | dict.fromkeys(map(ord, "\n\r\u2028\u2029"), "\n")
    | {ord("\t"): " "}
)


def harmless(text: str) -> str:
    """The text with no control character but the line feed."""
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_REPLACEMENTS)
