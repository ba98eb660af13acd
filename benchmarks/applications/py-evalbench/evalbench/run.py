import sys

import datasets
import tqdm

from evalbench import backends


def main(model):
  cls = backends.GeminiBackend if model.startswith("gemini") else backends.VllmBackend
  backend = cls(model)
  rows = datasets.load_from_disk("data/gsm8k")
  correct = 0
  for row in tqdm.tqdm(rows):
    response = backend.generate(row["question"])
    correct += row["answer"].split("#### ")[-1] in response.outputs[-1]
  print(f"{model}: {correct / len(rows):.1%}")


if __name__ == "__main__":
  main(sys.argv[1])
