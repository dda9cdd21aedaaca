// Calls the public API, and follows a search that becomes a job.

import { get, onClick, write } from "../dom.js";
import { apiKey, send } from "./connection.js";

/**
 * The searches that the player waits for, once they have outlasted their first wait.
 * @type {Set<AbortController>}
 */
const longSearches = new Set();

/** @param {string} path @param {Rules} rules */
export async function read(path, rules = {}) {
  const query = new URLSearchParams(Object.entries(rules).map(([name, v]) => [name, String(v)]));
  return (await send(`v1/${path}?${query}`, {})).json();
}

/**
 * A verb's result. It rejects with the server's message, or with an AbortError if `search` aborts.
 * @param {string} verb @param {object} request @param {AbortController} search
 * @param {boolean} showsProgress whether the player is waiting for it, and so may cancel it
 */
export async function ask(verb, request, search = new AbortController(), showsProgress = true) {
  // The POST itself is never aborted: only its answer tells which job to cancel.
  const options = { method: "POST", body: JSON.stringify(request) };
  const response = await send(`v1/${verb}`, options, search.signal);
  const answer = await response.json();
  const result = response.status === 202 ? await follow(answer, search, showsProgress) : answer;
  search.signal.throwIfAborted();
  return result;
}

/**
 * Polls a job until it has ended, and gives its result. If `search` aborts, the job is cancelled.
 * @param {any} job @param {AbortController} search @param {boolean} showsProgress
 */
async function follow(job, search, showsProgress) {
  const path = `v1/jobs/${job.id}`;
  const forget = () => {
    longSearches.delete(search);
    get("busy").hidden = longSearches.size === 0;
  };
  const cancel = () => {
    forget();
    send(path, { method: "DELETE" }).catch(() => {});
  };
  if (search.signal.aborted) cancel();
  search.signal.addEventListener("abort", cancel);
  try {
    while (["queued", "running"].includes(job.status)) {
      search.signal.throwIfAborted();
      if (showsProgress) showProgress(job, search);
      job = await (await send(path, {}, search.signal)).json();
    }
  } finally {
    search.signal.removeEventListener("abort", cancel);
    forget();
  }
  search.signal.throwIfAborted();
  if (job.status !== "done") throw new Error(job.error?.detail ?? "The search was cancelled.");
  return job.result;
}

/** @param {any} job @param {AbortController} search */
function showProgress({ progress, status }, search) {
  longSearches.add(search);
  get("busy").hidden = false;
  write("progress", progress?.nodes ? `${progress.nodes.toLocaleString("en")} positions` : status);
}

/** @param {Question} question */
export function asCurl({ verb, request }) {
  const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const key = apiKey() ? ' -H "X-API-Key: $WINNABLE_KEY"' : "";
  const address = new URL(`v1/${verb}`, document.baseURI).href;
  return `curl ${quoted(address)}${key} -H 'Prefer: wait=30' -d ${quoted(JSON.stringify(request))}`;
}

onClick("cancel", () => {
  for (const search of longSearches) search.abort();
});
