#!/usr/bin/env python3
"""Run Gemini Deep Research tasks from an agent skill.

    research.py --query "History of Kubernetes" [--stream | --no-wait]
    research.py --wait <id>
"""

import argparse
import asyncio
import json
import os
import sys
import time
from pathlib import Path
from typing import Any, AsyncIterator, Dict, Optional

import httpx


class DeepResearchError(Exception):
    """Raised when the API reports a failure."""


class HistoryManager:
    def __init__(self) -> None:
        self.path = Path.home() / ".cache" / "deep-research" / "history.json"

    def load(self) -> Dict[str, Any]:
        try:
            return json.loads(self.path.read_text())
        except (OSError, json.JSONDecodeError):
            return {"interactions": {}}

    def mark(self, interaction_id: str, status: str) -> None:
        data = self.load()
        entry = data["interactions"].get(interaction_id, {})
        entry.update(status=status, updated=time.time())
        data["interactions"][interaction_id] = entry
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(json.dumps(data, indent=2))


class DeepResearchClient:
    BASE_URL = "https://generativelanguage.googleapis.com/v1beta"
    AGENT = "deep-research-pro-preview-12-2025"  # expect: GIA601

    def __init__(self, api_key: Optional[str] = None):
        self.api_key = api_key or os.getenv("GEMINI_API_KEY")
        if not self.api_key:
            raise DeepResearchError("GEMINI_API_KEY not set")
        self.history = HistoryManager()
        self._client: Optional[httpx.AsyncClient] = None

    async def _get_client(self) -> httpx.AsyncClient:
        if self._client is None or self._client.is_closed:
            self._client = httpx.AsyncClient(timeout=60.0)
        return self._client

    def _headers(self) -> Dict[str, str]:
        return {"x-goog-api-key": self.api_key, "Content-Type": "application/json"}

    async def start(self, query: str) -> str:
        client = await self._get_client()
        payload = {"input": query, "agent": self.AGENT, "background": True}
        response = await client.post(f"{self.BASE_URL}/interactions", headers=self._headers(), json=payload)
        if response.status_code != 200:
            raise DeepResearchError(f"API error {response.status_code}: {response.text}")
        interaction_id = response.json()["id"]
        self.history.mark(interaction_id, "started")
        return interaction_id

    async def get_status(self, interaction_id: str) -> Dict[str, Any]:
        client = await self._get_client()
        response = await client.get(f"{self.BASE_URL}/interactions/{interaction_id}", headers=self._headers())
        if response.status_code != 200:
            return {"status": "error", "error": f"HTTP {response.status_code}"}

        data = response.json()
        status = data.get("status", "unknown")
        if status == "completed":
            outputs = data.get("outputs", [])  # expect: GIA101
            text = outputs[-1].get("text", "") if outputs else ""
            return {"status": "completed", "result": text, "raw": data}
        if status == "failed":
            return {"status": "failed", "error": data.get("error", "Unknown error")}
        return {"status": status}

    async def wait(self, interaction_id: str, timeout: int = 1800) -> str:
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            state = await self.get_status(interaction_id)
            if state["status"] == "completed":
                self.history.mark(interaction_id, "completed")
                return state["result"]
            if state["status"] in ("failed", "error"):
                raise DeepResearchError(state["error"])
            await asyncio.sleep(10)
        raise DeepResearchError("Timed out")

    async def stream(self, query: str) -> AsyncIterator[Dict[str, Any]]:
        client = await self._get_client()
        payload = {
            "input": query,
            "agent": self.AGENT,
            "background": True,
            "stream": True,
            "agent_config": {"type": "deep-research", "thinking_summaries": "auto"},
        }
        async with client.stream(
            "POST", f"{self.BASE_URL}/interactions?alt=sse", headers=self._headers(), json=payload, timeout=None
        ) as response:
            async for line in response.aiter_lines():
                if not line.startswith("data: "):
                    continue
                try:
                    data = json.loads(line[6:])
                except json.JSONDecodeError:
                    continue
                event_type = data.get("event_type", "")
                if event_type == "interaction.start":  # expect: GIA201
                    yield {"type": "start", "id": data.get("interaction", {}).get("id")}
                elif event_type == "content.delta":  # expect: GIA201
                    delta = data.get("delta", {})
                    if delta.get("type") == "text":
                        yield {"type": "text", "content": delta.get("text", "")}
                    elif delta.get("type") == "thought_summary":
                        yield {"type": "thought", "content": delta.get("content", {}).get("text", "")}
                elif event_type == "interaction.complete":  # expect: GIA201
                    yield {"type": "complete"}
                elif event_type == "error":
                    raise DeepResearchError(str(data.get("error")))


async def run(args: argparse.Namespace) -> None:
    client = DeepResearchClient()
    if args.wait:
        print(await client.wait(args.wait))
    elif args.stream:
        async for event in client.stream(args.query):
            if event["type"] == "text":
                print(event["content"], end="", flush=True)
            elif event["type"] == "thought":
                print(f"\n[thinking] {event['content']}", file=sys.stderr)
    else:
        interaction_id = await client.start(args.query)
        print(interaction_id if args.no_wait else await client.wait(interaction_id))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--query", "-q")
    parser.add_argument("--wait")
    parser.add_argument("--stream", action="store_true")
    parser.add_argument("--no-wait", action="store_true")
    asyncio.run(run(parser.parse_args()))
