import random

from google import genai

client = genai.Client()
MODEL = "gemini-3.5-flash"

ROLL = {
    "type": "function",
    "name": "roll",
    "description": "Roll a die",
    "parameters": {"type": "object", "properties": {"sides": {"type": "integer"}}, "required": ["sides"]},
}


class Campaign:
    def __init__(self):
        self.history = []

    async def play(self, player, action):
        self.history.append({"role": "user", "content": f"{player}: {action}"})  # expect: GIA402
        for _ in range(5):
            turn = await client.aio.interactions.create(
                model=MODEL,
                input=self.history,  # expect: GIA403
                tools=[ROLL],
                system_instruction="You are the dungeon master. Roll for everything.",
                store=False,
            )
            # SDK 2.x: outputs -> steps
            self.history.extend(turn.steps)
            calls = [s for s in turn.steps if s.type == "function_call"]
            if not calls:
                return turn.output_text
            for call in calls:
                self.history.append({
                    "type": "function_result",
                    "name": call.name,
                    "call_id": call.id,
                    "result": str(random.randint(1, int(call.arguments["sides"]))),
                })
        return "Time passes..."


async def name_npc(race):
    r = await client.aio.interactions.create(model=MODEL, input=f"One name for a {race}. Name only.")
    return r.steps[-1].content[0].text.strip()  # expect: GIA102
