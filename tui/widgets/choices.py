"""The options of a choice. The answer is the text in the field, which these only show and edit."""

import re
from typing import TYPE_CHECKING

from textual.content import Content

from tui.look import BLANK, QUIET, Look, clickable, hanging

if TYPE_CHECKING:
    from grader.questions.part import Entry


def picked(entry: "Entry", text: str) -> list[str]:
    words = re.findall(r"\w+", text.casefold())
    return [label for label, _ in entry.options if label.casefold() in words]


def toggled(entry: "Entry", text: str, label: str) -> str:
    if entry.kind == "choice":
        return label
    wanted = set(picked(entry, text)) ^ {label}
    return ", ".join(label for label, _ in entry.options if label in wanted)


def stepped(entry: "Entry", text: str, by: int) -> str:
    labels = [label for label, _ in entry.options]
    chosen = picked(entry, text)
    place = labels.index(chosen[0]) + by if chosen else min(by, 0)
    return labels[place % len(labels)]


def option_lines(look: Look, entry: "Entry", text: str, width: int) -> list[Content]:
    chosen = picked(entry, text)
    on, off = ("[x]", "[ ]") if entry.kind == "choices" else ("(●)", "( )")
    options = []
    for label, wording in entry.options:
        here = label in chosen
        box = look.glyph(on, "bold $primary") if here else Content.styled(off, QUIET)
        lead = Content.assemble(box, " ", look.line(label, "bold $primary"), "  ")
        lines = hanging(lead, look.lines(wording, width - lead.cell_length))
        shade = "on $cursor-row" if here else ""
        options.append(
            [clickable(look.fit(line, width).stylize_before(shade), option=label) for line in lines]
        )
    # Stacked formulas run together without a line between them.
    gap = [BLANK] * any(len(option) > 2 for option in options)
    return [line for option in options for line in (*gap, *option)][len(gap) :]
