"""Random commands never change a user's files, or another book, in the same directory."""

import random

import pytest
from snapshots import read_json, take_snapshot
from sweeps import mark_sweep_cases

from generator import api

COMMANDS = [
    "book --spells 3 --seed {seed} --out shared",
    "book --spells 3 --seed {seed} --out shared --force",
    "book --spells 3 --seed {seed} --out shared --force --no-pdf",
    "book --spells 3 --seed {seed} --out shared --force --booklet",
    "print shared",
    "print shared --cards",
    "print shared --booklet --paper letter",
    "print shared --no-booklet --no-cards --force",
    "print shared --out shared/proofs",
    "print elsewhere --out shared",
    "reroll shared --spell {number}",
    "reroll shared --spell {number} --style zien",
    "edit shared --spell {number} --field name --text {seed}",
    "add shared",
    "remove shared --spell {number}",
    "lock shared --spell {number} --part rite",
    "undo shared",
    "export shared --to markdown --out shared --force",
    "export shared --to foundry --for gm --out shared",
    "rules --pdf shared/cards.pdf",
    "pack new shared",
]
USER_FILES = ["cards.pdf", "cards.html", "key.html", "key.backup.pdf", "pack.toml", "proofs/key.pdf"]


@pytest.mark.usefixtures("stub_renderer", "stub_export_images")
@pytest.mark.parametrize("seed", mark_sweep_cases(range(4)))
def test_unmanaged_files_are_never_modified(grimoire_in_process, tmp_path, seed):
    runner, directory, rng = grimoire_in_process, tmp_path / "shared", random.Random(seed)
    (directory / "proofs").mkdir(parents=True)
    for name in USER_FILES:
        (directory / name).write_text(f"the user's {name}")
    (other_path,) = api.save(api.book("0", spells=3), "elsewhere", pdf=False)
    (directory / "other.json").write_bytes(other_path.read_bytes())
    runner("print", "shared/other.json", "--booklet")
    runner("add", "shared/other.json")
    foreign_files = take_snapshot(directory)
    runner("book", "--spells", 3, "--seed", 0, "--out", "shared")

    annotations, success_count = set(), 0
    for step in range(40):
        if rng.random() < 0.15 and (directory / "key.pdf").exists():
            annotations.add(annotation := f"annotation {step}".encode())
            annotations.discard((directory / "key.pdf").read_bytes())
            (directory / "key.pdf").write_bytes(annotation)
        command = rng.choice(COMMANDS).format(seed=rng.randrange(3), number=rng.randint(1, 3))
        files_before = take_snapshot(directory)
        has_succeeded = runner.run_process(*command.split()).returncode == 0
        files = take_snapshot(directory)
        success_count += has_succeeded
        assert foreign_files.items() <= files.items(), command
        assert annotations <= set(files.values()), command
        if not has_succeeded:
            assert files == files_before, command
        elif "handout.pdf" in files:
            assert (
                read_json(directory / "handout.pdf")["record"]["spells"]
                == read_json(directory / "book.json")["spells"]
            )
    assert success_count >= 15
