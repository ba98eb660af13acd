import { setTimeout as sleep } from "node:timers/promises";

/** Collect the text of every model_output step, in order. */
export function collectText({ steps = [] }) {
  const modelSteps = steps.filter(({ type }) => type === "model_output");
  return modelSteps.flatMap(({ content }) => content ?? []).map((part) => part.text ?? "").join("\n");
}

export async function review(ai, diff, failedStep) {
  let interaction = await ai.interactions.create({
    model: "gemini-3.1-pro-preview",
    input: `Review this diff. CI failed at: ${failedStep ?? "nothing"}\n\n${diff}`,
    background: true,
  });
  while (interaction.status === "in_progress") {
    await sleep(5000);
    interaction = await ai.interactions.get(interaction.id);
  }
  if (interaction.status !== "completed") return { status: "error", outputs: {} };
  return { status: "ok", outputs: { review: collectText(interaction), tokens: interaction.usage?.total_tokens } };
}
