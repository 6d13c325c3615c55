"""Process-wide settings that must be made before Textual and SymPy are imported."""

import atexit
import gc
import os

# At Textual's usual 60, a key waits up to a whole 16 ms for its frame. An idle screen draws none.
FRAMES_A_SECOND = "250"
# At Python's usual 700, importing SymPy sets off collections that hold up the screen.
OBJECTS_BETWEEN_COLLECTIONS = 50_000


def tune() -> None:
    os.environ.setdefault("TEXTUAL_FPS", FRAMES_A_SECOND)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # Otherwise Python would search all of SymPy and the data for cycles on its way out.
    atexit.register(gc.freeze)
