"""Runs each program once for each model, in one interpreter. It is started with an SDK and nothing of the tests."""

import io
import json
import os
import sys
import warnings
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

from google import genai


def printed(code, model):
    os.environ["MODEL"] = model
    with redirect_stdout(io.StringIO()) as output:
        try:
            exec(code, {"__name__": "__main__"})
        except Exception as error:
            return {"output": output.getvalue(), "error": repr(error)}
    return {"output": output.getvalue(), "error": None}


warnings.simplefilter("ignore")
genai.Client = cache(genai.Client)  # Making one takes longer than all of a program's requests.
job = json.load(sys.stdin)
codes = [compile(Path(path).read_text(encoding="utf-8"), path, "exec") for path in job["programs"]]
json.dump([{model: printed(code, model) for model in job["models"]} for code in codes], sys.stdout)
