// Uses every verb of the service, with types that are generated from its OpenAPI text.
import createClient from "openapi-fetch";
import type { components, paths } from "./winnable.js";

type Job = components["schemas"]["Job"];
type Problem = components["schemas"]["Problem"];

const client = createClient<paths>({
  baseUrl: "http://localhost:8000",
  headers: { Prefer: "wait=30" },
});

/** The result of a call. If the service answers with a job, this waits for the job to end. */
async function resultOf<Answer extends object>(
  call: Promise<{ data?: Answer; error?: Problem; response: Response }>,
): Promise<Exclude<Answer, Job>> {
  const { data, error, response } = await call;
  if (!data) throw new Error(error?.detail);
  if (response.status !== 202) return data as Exclude<Answer, Job>;
  return (await finished(data as Job)) as Exclude<Answer, Job>;
}

/** Polls a job until it has ended, and gives its result. */
async function finished(job: Job): Promise<NonNullable<Job["result"]>> {
  while (job.status === "queued" || job.status === "running") {
    const { data, error } = await client.GET("/v1/jobs/{id}", { params: { path: { id: job.id } } });
    if (!data) throw new Error(error?.detail);
    job = data;
  }
  if (!job.result) throw new Error(job.error?.detail ?? job.status);
  return job.result;
}

const deal = { game: "klondike", deal: 1, rules: { draw: 1 } };

const solved = await resultOf(client.POST("/v1/solve", { body: deal }));
console.log("solve:", solved.verdict);

const checked = await resultOf(
  client.POST("/v1/verify", { body: { ...deal, moves: solved.moves } }),
);
console.log("verify:", checked.won);

const played = { ...deal, moves: ["AS t7-f", "draw"] };
const table = await resultOf(client.POST("/v1/deal", { body: played }));
console.log("deal:", table.position.waste?.at(-1));

const hint = await resultOf(client.POST("/v1/hint", { body: played }));
console.log("hint:", hint.verdict, hint.text);

const review = await resultOf(client.POST("/v1/review", { body: played }));
console.log("review:", review.losing_move);

const lost = { game: "fortress", deal: 1 };
const explanation = await resultOf(client.POST("/v1/explain", { body: lost }));
console.log("explain:", explanation.verdict, explanation.text);

const rating = await resultOf(client.POST("/v1/rate", { body: deal }));
console.log("rate:", rating.verdict, rating.difficulty);

const wanted = { game: "freecell", count: 2, seed: 7, notation: "standard" } as const;
const generated = await resultOf(client.POST("/v1/generate", { body: wanted }));
console.log("generate:", generated.deals.length, generated.deals[0].notation);

const day = { game: "klondike", date: "2026-01-01" };
const daily = await resultOf(client.POST("/v1/daily", { body: day }));
console.log("daily:", daily.date, daily.deal);

const compared = { game: "golf", count: 2, versus: { rules: { wraps: true } } };
const survey = await resultOf(client.POST("/v1/survey", { body: compared }));
console.log("survey:", survey.count, survey.versus?.difference);

const hands = { game: "tarot", board: "AS 2H / KH QH", trump: "S" };
const tricks = await resultOf(client.POST("/v1/tricks", { body: hands }));
console.log("tricks:", tricks.points, tricks.line?.join(" "));

const melds = await resultOf(client.POST("/v1/melds", { body: { game: "gin-rummy", deal: 1 } }));
console.log("melds:", melds.deadwood, melds.discard);

const match = { game: "gin-rummy", rounds: [{ knocker: 1, score: 60 }] };
const score = await resultOf(client.POST("/v1/score", { body: match }));
console.log("score:", score.totals.join(" "));

// Queries have types too: the keys of the route, and the rules of the games.
const path = { game: "klondike" } as const;
const query = { date: "2026-01-01", days: 2, draw: 1 };
const days = await resultOf(client.GET("/v1/games/{game}/daily", { params: { path, query } }));
console.log("days:", days.deals?.at(-1)?.date);

const vegas = { path, query: { preset: "vegas" } };
const game = await resultOf(client.GET("/v1/games/{game}", { params: vegas }));
console.log("game:", game.rules.passes);

// A job's result has the type of any verb's result, so its keys are tested to narrow that down.
const { data: job } = await client.POST("/v1/batch", {
  body: { verb: "solve", requests: [deal, lost] },
  params: { header: { Prefer: "respond-async" } },
});
const batch = job && "status" in job ? await finished(job) : job;
if (batch && "results" in batch) {
  const verdicts = batch.results.map((result) => ("verdict" in result ? result.verdict : "error"));
  console.log("batch:", verdicts.join(" "));
}
