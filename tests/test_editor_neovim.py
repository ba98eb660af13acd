"""A real editor, with the configuration that docs/editors.md gives."""

import json
import os
import shutil
import subprocess

import pytest

from tests.editing import LEGACY, LEGACY_SCRIPT, PATIENCE, fixed_by_the_command
from tests.installing import SCRIPTS, documented

# What a user does: go to the diagnostic, pick an action from the menu, and save once the diagnostic has gone.
DRIVER = f"""
local function await(count)
  assert(vim.wait({PATIENCE}000, function() return #vim.diagnostic.get(0) == count end), "waited in vain")
end
vim.cmd.edit(arg[1])
await(1)
local found = vim.diagnostic.get(0)[1]
local token = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {{}})[1]
vim.api.nvim_win_set_cursor(0, {{ found.lnum + 1, found.col }})
vim.ui.select = function(items, options, choose)
  for _, item in ipairs(items) do
    if options.format_item(item):find(arg[2], 1, true) then return choose(item) end
  end
end
vim.cmd.normal("gra")
await(0)
vim.cmd.write()
io.stdout:write(vim.json.encode({{ found.code, token }}))
"""


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [("app.py", LEGACY, "GIA101: Read"), ("app.ts", LEGACY_SCRIPT, "Apply all safe fixes")],
    ids=["one fix", "all fixes"],
)
def test_neovim_gets_a_diagnostic_and_applies_its_fix(name, text, title, tmp_path):
    if not shutil.which("nvim"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Neovim is not on PATH")
    (configuration,) = documented("editors.md", "lua")
    text = text.replace("(interaction.outputs", '("é😀", interaction.outputs')
    for file, content in {"init.lua": configuration, "driver.lua": DRIVER, "pyproject.toml": "", name: text}.items():
        (tmp_path / file).write_text(content, "utf-8")
    homes = {f"XDG_{kind}_HOME": str(tmp_path / ".cache") for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    environment = os.environ | homes | {"PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}
    command = ["nvim", "--headless", "-u", "init.lua", "-l", "driver.lua", name, title]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == ["GIA101", "outputs"]
    assert (tmp_path / name).read_text("utf-8") == fixed_by_the_command(name, text, tmp_path) != text
