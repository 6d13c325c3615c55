"""The app's colours. Nothing is told by colour alone."""

from textual.theme import Theme

DARK = Theme(
    name="mlequiz-dark",
    primary="#7aa2f7",
    secondary="#56c2d6",
    accent="#c3a0f7",
    success="#8fd694",
    warning="#e8bd6d",
    error="#f78c9c",
    foreground="#dde1f0",
    background="#14161f",
    surface="#1c1f2c",
    panel="#272b3d",
    dark=True,
    variables={"quiet": "#939bb8", "line": "#3d4360", "cursor-row": "#2d3658"},
)
LIGHT = Theme(
    name="mlequiz-light",
    primary="#2554c7",
    secondary="#0b6e80",
    accent="#7240bf",
    success="#19702f",
    warning="#8a5600",
    error="#bd2440",
    foreground="#1f2333",
    background="#fbfaf7",
    surface="#f0eee8",
    panel="#e4e2db",
    dark=False,
    variables={"quiet": "#5c6275", "line": "#bdbdc4", "cursor-row": "#d9e2f8"},
)
