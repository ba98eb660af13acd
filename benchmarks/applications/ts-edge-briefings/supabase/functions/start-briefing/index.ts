import { createClient } from "npm:@supabase/supabase-js@2";
import { createInteraction } from "../_shared/gemini.ts";

Deno.serve(async (req) => {
  const { company } = await req.json();
  const db = createClient(Deno.env.get("SUPABASE_URL")!, Deno.env.get("SUPABASE_SERVICE_ROLE_KEY")!);
  const job = await createInteraction({
    agent: "deep-research-pro-preview-12-2025", // expect: GIA601
    input: `Write a sales briefing on ${company}`,
    background: true,
  });
  await db.from("briefings").insert({ company, interaction_id: job.id, status: "running" });
  return Response.json({ id: job.id });
});
