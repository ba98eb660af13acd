// Runs each program once for each model, in one process.
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { format } from "node:util";

async function printed(path, model) {
  let output = "";
  console.log = (...values) => (output += `${format(...values)}\n`);
  process.env.MODEL = model;
  try {
    await import(`${pathToFileURL(path)}?${model}`); // The query makes it another module, which runs anew.
  } catch (error) {
    return { output, error: String(error) };
  }
  return { output, error: null };
}

const job = await json(process.stdin);
const results = [];
for (const path of job.programs) {
  const runs = {};
  for (const model of job.models) runs[model] = await printed(path, model);
  results.push(runs);
}
process.stdout.write(JSON.stringify(results));
