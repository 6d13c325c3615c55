"""However a file is mangled, it is graded or refused in words, and other rows keep their marks."""

import random
from pathlib import Path

import pytest

SAMPLES = sorted(path.name for path in (Path(__file__).parent / "formats").glob("[!.]*"))
SCRAPS = [b'"', b",", b"\n", b"(", b")", b";", b"\0", b"9.2.1", b"{", b"[", b"4-Mar", b"9" * 30]
COLUMNS = ["--column", "Q1=9.2.1", "--column", "Response 1=9.2.1", "--column", "2.=9.2.2"]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mangled_file_never_stops_the_batch(desk, name):
    rng = random.Random(name)
    sound = desk.write("sound.csv", "student,9.10\nwitness,10\n")
    original = (desk.root / desk.sample(name)).read_bytes()
    for _ in range(8):
        data = bytearray(original)
        for _ in range(3):
            place = rng.randrange(len(data))
            data[place : place + rng.choice([0, 1, 9])] = rng.choice(SCRAPS)
        run = desk.grade(desk.write(name, bytes(data)), sound, *COLUMNS)
        assert ("witness", "correct") in run.column("student", "status")
        assert "internal-error" not in run.column("reason")
