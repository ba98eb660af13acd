import * as core from "@actions/core";
import { context, getOctokit } from "@actions/github";
import { GoogleGenAI } from "@google/genai";
import { review } from "./review.js";

const octokit = getOctokit(core.getInput("token"));
const { data: diff } = await octokit.rest.pulls.get({ ...context.repo, pull_number: context.issue.number, mediaType: { format: "diff" } });
const { data } = await octokit.rest.actions.listJobsForWorkflowRun({ ...context.repo, run_id: context.runId });
const failed = data.jobs.find((job) => job.conclusion === "failure");

const result = await review(new GoogleGenAI({ apiKey: core.getInput("api-key") }), diff, failed?.steps.at(-1).name);
if (result.status === "error") core.setFailed("Gemini did not finish");
for (const [name, value] of Object.entries(result.outputs)) core.setOutput(name, value);
