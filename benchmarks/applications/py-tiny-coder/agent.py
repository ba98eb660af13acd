# /// script
# requires-python = ">=3.11"
# dependencies = ["google-genai", "rich"]
# ///
from google import genai
from google.genai.interactions import (
    FunctionCallContent,  # expect: GIA501
    Interaction,
    TextContent,
)
from rich import print

from tools import TOOLS


class Agent:
    def __init__(self, model: str, tools: dict, system_instruction: str = "You are a helpful assistant."):
        self.model = model
        self.client = genai.Client()
        self.last_interaction_id = None
        self.tools = tools
        self.system_instruction = system_instruction
        self.steps = 0

    def call_tool(self, call: FunctionCallContent) -> dict:
        print(f"[dim]→ {call.name}({call.arguments})[/dim]")
        try:
            result = self.tools[call.name]["function"](**call.arguments)
        except Exception as e:
            result = f"Error: {e}"
        return {"type": "function_result", "call_id": call.id, "name": call.name, "result": result}

    def run(self, contents: str | list) -> Interaction:
        response = self.client.interactions.create(
            model=self.model,
            input=contents,
            system_instruction=self.system_instruction,
            tools=[tool["definition"] for tool in self.tools.values()],
            previous_interaction_id=self.last_interaction_id,
        )
        self.last_interaction_id = response.id
        self.steps += 1

        tool_results = [self.call_tool(o) for o in response.outputs if o.type == "function_call"]  # expect: GIA101
        if tool_results and self.steps < 50:
            return self.run(tool_results)
        return response


if __name__ == "__main__":
    agent = Agent("gemini-3-flash-preview", TOOLS, "You are a coding assistant. Be terse.")
    while (user_input := input("You: ")) not in ("exit", "quit"):
        response = agent.run(user_input)
        for part in response.outputs or []:  # expect: GIA101
            if isinstance(part, TextContent):
                print(f"Agent: {part.text}\n")
