from types import SimpleNamespace
from unittest.mock import AsyncMock, MagicMock, patch

import pytest

from scholar_mcp import server


@pytest.fixture
def client():
    with patch("scholar_mcp.server.get_client") as factory:
        yield factory.return_value


async def test_start_returns_id(client):
    client.interactions.create.return_value = SimpleNamespace(id="abc", status="in_progress")
    assert (await server.start_research("why?"))["interaction_id"] == "abc"


async def test_completed_report(client):
    done = MagicMock()
    done.id = "abc"
    done.status = "completed"
    done.usage = None
    done.outputs = [SimpleNamespace(type="text", text="# Report")]  # expect: GIA504
    client.interactions.get.return_value = done

    assert (await server.check_research("abc"))["report"] == "# Report"


async def test_follow_up(client):
    client.aio.interactions.create = AsyncMock(
        return_value=SimpleNamespace(outputs=[SimpleNamespace(text="Because.")])  # expect: GIA504
    )
    assert await server.follow_up("abc", "why?") == "Because."
