"""Choosing a sandbox, what a teacher without one is told, and when runs are done again."""

import platform
import re
import shutil
import subprocess
import sys

import pytest

from one_neuron import cli
from one_neuron.errors import CourseworkError
from one_neuron.grading.sandbox import remedies, setup
from tests.one_neuron.grading.course_kit import grades, save, save_master, worked
from tests.one_neuron.grading.sandbox.kinds import SMALL

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is only for Linux")


@pytest.fixture
def refusal(monkeypatch, tmp_path):
    """What `isolate` says on a system where the programs named are installed, and all fail."""
    monkeypatch.delenv(setup.CHOICE, raising=False)
    monkeypatch.setattr(remedies, "APPARMOR_SWITCH", tmp_path / "switch")
    monkeypatch.setattr(remedies, "OUR_PROFILE", tmp_path / "profile")

    def fail(command, **options):
        complaint = "It said no." if options.get("encoding") else b"It said no."
        return subprocess.CompletedProcess(command, 1, "", complaint)

    def refusal(system, *installed, release=(("ID", "linuxmint"), ("ID_LIKE", "ubuntu debian"))):
        with setup.prepare(SMALL, [], []) as box, monkeypatch.context() as patch:
            patch.setattr(shutil, "which", {name: f"/usr/bin/{name}" for name in installed}.get)
            patch.setattr(subprocess, "run", fail)
            patch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0, raising=False)
            patch.setattr(platform, "freedesktop_os_release", lambda: dict(release))
            patch.setattr(sys, "platform", system)
            with pytest.raises(setup.NoSandbox) as raised:
                box.isolate()
            assert not box.isolated
        return str(raised.value)

    return refusal


@pytest.mark.parametrize(
    ("system", "installed", "remedy"),
    [
        ("linux", [], "sudo apt install bubblewrap"),
        ("linux", ["docker"], "sudo apt install bubblewrap"),
        ("darwin", [], "Install Docker Desktop"),
        ("win32", [], "Install Docker Desktop"),
        ("darwin", ["docker"], "Open Docker Desktop"),
        ("win32", ["podman"], "podman machine start"),
        pytest.param("linux", ["bwrap"], "sudo apt install podman", marks=on_linux),
        pytest.param("linux", ["bwrap", "podman"], "another computer", marks=on_linux),
    ],
)
def test_each_system_is_told_one_thing_to_do(refusal, system, installed, remedy):
    causes, advice, last_resort = refusal(system, *installed).split("\n\n")
    assert causes.count("It said no.") == len(installed)
    assert remedy in advice and advice.count("Install") <= 1
    assert ("bubblewrap" in causes) == (system == "linux")
    assert "--no-sandbox" in last_resort


@pytest.mark.parametrize(
    ("name", "remedy"), [("fedora", "dnf install bubblewrap"), ("nixos", "package bubblewrap")]
)
def test_other_kinds_of_linux(refusal, name, remedy):
    assert remedy in refusal("linux", release={"ID": name})


@on_linux
def test_under_apparmor_no_profile_is_offered_and_our_old_one_is_taken_away(refusal, tmp_path):
    (tmp_path / "switch").write_text("1\n")
    advice = refusal("linux", "bwrap")
    assert "AppArmor" in advice and re.findall("sudo.*", advice) == ["sudo apt install podman"]
    (profile := tmp_path / "profile").touch()
    undo = [f"sudo apparmor_parser --remove {profile}", f"sudo rm {profile}"]
    assert re.findall("sudo.*", refusal("linux", "bwrap")) == undo


@on_linux
def test_a_refused_filter_is_explained_in_the_words_that_reach_the_teacher():
    """An empty filter is refused as an emulator refuses any: with "Invalid argument"."""
    code = "from one_neuron.grading.sandbox import boot, syscalls\n"
    code += "syscalls.seccomp_filter = bytes; boot.lock()"
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ended.returncode == 1 and len(ended.stderr) < 500
    assert "Invalid argument" in ended.stderr and "unset DOCKER_DEFAULT_PLATFORM" in ended.stderr


def test_an_unknown_kind_is_refused(monkeypatch):
    monkeypatch.setenv(setup.CHOICE, "none")
    with setup.prepare(SMALL, [], []) as box, pytest.raises(CourseworkError, match="or docker"):
        box.isolate()


def test_with_no_sandbox_nothing_runs_unless_asked(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    master, trace = save_master(tmp_path / "hw.ipynb"), tmp_path / "ran"
    save(tmp_path / "class/ann.ipynb", worked(master, double=f"open({str(trace)!r}, 'w')"))
    arguments = ["grade", str(master), str(tmp_path / "class"), "--out", str(tmp_path / "out")]
    assert cli.main(arguments) == 1
    assert "Nothing was run" in capsys.readouterr().err
    assert not trace.exists() and not (tmp_path / "out").exists()
    assert cli.main([*arguments, "--no-sandbox"]) == 0
    assert trace.exists() and grades(tmp_path / "out")["ann"]["total"] == "4"


@pytest.mark.parametrize(
    ("file", "matters"),
    [
        ("helpers/rules.py", True),
        ("helpers/data/new.csv", True),
        ("lessontools/exercises/compare.py", True),
        ("one_neuron/grading/sandbox/boot.py", True),
        ("included.csv", True),
        ("helpers/__pycache__/rules.pyc", False),
    ],
)
@pytest.mark.sample(2)
def test_a_change_to_any_package_runs_everyone_again(tmp_path, monkeypatch, file, matters):
    skip = shutil.ignore_patterns("__pycache__")
    copies = [shutil.copytree(it, tmp_path / it.name, ignore=skip) for it in setup.PACKAGES]
    monkeypatch.setattr(setup, "PACKAGES", copies)
    fingerprints = set()
    for changed in ("included.csv", file):
        save(tmp_path / changed, len(fingerprints))
        with setup.prepare(SMALL, [tmp_path / "included.csv"], []) as box:
            fingerprints.add(box.fingerprint)
    assert len(fingerprints) == 1 + matters
