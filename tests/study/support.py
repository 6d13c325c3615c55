from pathlib import Path

COURSE = Path(__file__).parent / "course"
NOON = 1_800_014_400.0  # 2027-01-15T12:00:00Z


class Clock:
    def __init__(self):
        self.now = NOON

    def __call__(self):
        return self.now
