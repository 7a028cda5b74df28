"""What every command has in common."""

import shlex
import subprocess
import sys
from importlib import import_module

import pytest

from tapref import cli

HEAVY = ("aiohttp", "esptool", "PIL", "reportlab", "rattler", "paho", "littlefs", "mpremote", "rich")


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_help_has_an_example_that_the_command_accepts(command, capsys):
    example = import_module(f"tapref.commands.{command}").EXAMPLE
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert f"example: {example}" in capsys.readouterr().out
    assert cli._parser(command).parse_args(shlex.split(example.split("&&")[0])[1:]).command == command


def test_no_command_imports_a_heavy_library_before_it_runs():
    code = "import sys; from tapref import cli; [*map(cli._parser, cli.COMMANDS)]; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not set(HEAVY) & set(loaded.split())
