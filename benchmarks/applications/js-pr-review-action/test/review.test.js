import assert from "node:assert/strict";
import { test } from "node:test";
import { review } from "../src/review.js";

test("skips thoughts", async () => {
  const ai = {
    interactions: {
      create: async () => ({
        status: "completed",
        usage: { total_tokens: 9 },
        steps: [{ type: "thought" }, { type: "model_output", content: [{ type: "text", text: "LGTM" }] }],
      }),
    },
  };
  assert.deepEqual(await review(ai, "+1"), { status: "ok", outputs: { review: "LGTM", tokens: 9 } });
});
