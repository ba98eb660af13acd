import { GoogleGenAI } from "@google/genai";
import type { Interactions } from "@google/genai";
import type { Page } from "playwright";

export interface RunLog {
  steps: { text: string; at: number }[];
  answer?: string;
}

const tools: Interactions.Tool[] = [
  {
    type: "function",
    name: "click",
    description: "Click an element by its ARIA role and name",
    parameters: { type: "object", properties: { role: { type: "string" }, name: { type: "string" } } },
  },
];

const isCall = (step: Interactions.Step): step is Interactions.FunctionCallStep => step.type === "function_call";

export async function pilot(page: Page, task: string): Promise<RunLog> {
  const ai = new GoogleGenAI({});
  const run: RunLog = { steps: [] };
  const history: Interactions.Step[] = [
    {
      type: "user_input",
      content: [
        { type: "text", text: task },
        { type: "image", data: (await page.screenshot()).toString("base64"), mime_type: "image/png" },
      ],
    },
  ];

  while (run.steps.length < 25) {
    const interaction = await ai.interactions.create({ model: "gemini-3.5-flash", input: history, tools, store: false });
    const steps = interaction.steps ?? [];
    history.push(...steps);

    const calls = steps.filter(isCall);
    if (calls.length === 0) {
      const last = steps.at(-1);
      if (last?.type === "model_output") {
        run.answer = last.content?.map((c) => (c.type === "text" ? c.text : "")).join("");
      }
      break;
    }

    for (const call of calls) {
      const { role, name } = call.arguments as { role: any; name: string };
      await page.getByRole(role, { name }).click();
      run.steps.push({ text: `clicked ${role} "${name}"`, at: Date.now() });
      console.log(run.steps.at(-1)!.text);
      history.push({
        type: "function_result",
        call_id: call.id,
        name: call.name,
        result: [
          { type: "text", text: page.url() },
          { type: "image", data: (await page.screenshot()).toString("base64"), mime_type: "image/png" },
        ],
      });
    }
  }
  return run;
}
