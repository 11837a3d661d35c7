"""The shortcuts make Flet quicker, and must change nothing that a page is sent."""

import subprocess
import sys

import flet as ft
import pytest
from flet.controls.object_patch import ObjectPatch

from tusen_scorer.hosts.flet_shortcuts import take_shortcuts


def test_a_page_is_sent_the_same_with_and_without_them(tmp_path):
    def transcript(how):
        command = [sys.executable, "-m", "tests.hosts.transcript", tmp_path / how, how]
        printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
        return printed.splitlines()

    plain, quick = transcript("plain"), transcript("quick")
    assert any(line.startswith("After Failed") and "Björn: −95" in line for line in plain)
    assert quick == plain


def test_a_control_is_made_as_flet_makes_it():
    take_shortcuts()
    row, other = ft.Row([ft.Text("a", size=None)], spacing=0), ft.Row()
    assert (row.controls[0].value, row.spacing, row.wrap, other.spacing) == ("a", 0, False, 10)
    assert other.controls == []
    assert other.controls is not ft.Row().controls
    reference = ft.Ref()
    assert ft.Text(ref=reference) is reference.current


@pytest.mark.parametrize(
    "mistake", [lambda: ft.Text(colour="red"), lambda: ft.Text("a", value="b"), lambda: ft.Screenshot()]
)
def test_a_wrong_call_is_still_refused(mistake):
    take_shortcuts()
    with pytest.raises(TypeError):
        mistake()


def test_a_redrawn_control_is_still_validated():
    take_shortcuts()
    parent = ft.Column()
    with pytest.raises(ValueError, match="opacity"):
        ObjectPatch.from_diff(ft.Text(), ft.Text(opacity=2), ft.BaseControl, parent, frozen=True)
