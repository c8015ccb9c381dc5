import re
import subprocess
import sys

import pytest


@pytest.mark.parametrize("page", ["python.md", "clusters.md"])
def test_the_tutorial_runs(page, root, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs" / page).read_text(), re.DOTALL)
    assert blocks
    (tmp_path / "examples").symlink_to(root / "examples")
    (tmp_path / "tutorial.py").write_text("\n".join(blocks))
    subprocess.run([sys.executable, "tutorial.py"], cwd=tmp_path, check=True, timeout=300)
