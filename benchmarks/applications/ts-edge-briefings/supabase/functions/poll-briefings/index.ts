import { createClient } from "npm:@supabase/supabase-js@2";
import { createInteraction, getInteraction } from "../_shared/gemini.ts";

async function headline(report: string): Promise<string> {
  const data = await createInteraction({
    model: "gemini-2.5-flash",
    input: `Headline for:\n${report.slice(0, 8000)}`,
    response_format: { type: "object", properties: { headline: { type: "string" } } }, // expect: GIA302
  });
  const raw = data.outputs?.find((o) => o.type === "text")?.text; // expect: GIA101
  return raw ? JSON.parse(raw).headline : "Untitled";
}

Deno.serve(async () => {
  const db = createClient(Deno.env.get("SUPABASE_URL")!, Deno.env.get("SUPABASE_SERVICE_ROLE_KEY")!);
  const { data: rows } = await db.from("briefings").select("*").eq("status", "running");

  for (const row of rows ?? []) {
    try {
      const result = await getInteraction(row.interaction_id);
      console.log(`[poll] ${row.id} status=${result.status} outputs=${result.outputs?.length ?? 0}`); // expect: GIA101
      if (result.status === "failed") {
        await db.from("briefings").update({ status: "error" }).eq("id", row.id);
      } else if (result.status === "completed") {
        let report = "";
        if (result.outputs && result.outputs.length > 0) { // expect: GIA101, GIA101
          report = result.outputs[result.outputs.length - 1].text ?? ""; // expect: GIA101, GIA101
        }
        await db.from("briefings").update({
          status: "done",
          report,
          title: await headline(report),
          thinking_tokens: result.usage?.total_reasoning_tokens ?? 0, // expect: GIA105
        }).eq("id", row.id);
      }
    } catch (e) {
      console.error("[poll] error", e);
    }
  }
  return new Response("ok");
});
