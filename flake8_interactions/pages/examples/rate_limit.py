import time

from google import genai

client = genai.Client()


def ask(prompt: str) -> str | None:
    for pause in (1, 2, 4):
        try:
            return client.interactions.create(model="gemini-3-flash-preview", input=prompt).output_text
        except Exception as error:
            # The errors of Interactions calls have no public class.
            if getattr(error, "status_code", None) != 429:
                raise
            time.sleep(pause)
    raise TimeoutError("still over the rate limit")


print(ask("Name a river."))
