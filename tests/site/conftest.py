import pytest
from click.testing import CliRunner

from tablehost import load_registry
from tablehost.cli import group
from tests.site.quiz import Buzzer, plugin


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The real manual and the installed plugins, with a stranger's beside them."""
    out = tmp_path_factory.mktemp("site")
    registry = load_registry({"quiz": plugin(Buzzer())})
    result = CliRunner().invoke(group(registry), ["docs", "build", "--out", str(out)])
    assert result.exit_code == 0, result.output
    return out
