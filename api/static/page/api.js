// Calls the public API: follows jobs, asks for a key, and waits for a server that has gone away.

import { field, get, pause } from "./dom.js";

const RETRY_MILLISECONDS = 1000;
const AWAY = [502, 503, 504];

let lastRequest = "";
/** @type {Promise<void> | undefined} */
let askingForKey;
/** The searches that have outlasted their first wait. @type {Set<AbortController>} */
const longSearches = new Set();

/** The request behind the last answer. */
export const asCurl = () => lastRequest;

export function cancelSearches() {
  for (const search of longSearches) search.abort();
}

/** @param {string} path @param {Rules} rules */
export async function read(path, rules = {}) {
  const query = new URLSearchParams(Object.entries(rules).map(([name, v]) => [name, String(v)]));
  return (await send(`v1/${path}?${query}`, {})).json();
}

/**
 * A verb's result. It rejects with the server's words, or with an AbortError.
 * @param {string} verb @param {object} request @param {AbortController} search
 */
export async function ask(verb, request, search = new AbortController()) {
  const [path, body] = [`v1/${verb}`, JSON.stringify(request)];
  // The POST itself is never aborted: only its answer tells which job to cancel.
  const response = await send(path, { method: "POST", body }, search.signal);
  const answer = await response.json();
  const result = response.status === 202 ? await follow(answer, search) : answer;
  search.signal.throwIfAborted();
  if (verb !== "deal" || !lastRequest) lastRequest = curl(path, body);
  return result;
}

/** @param {any} job @param {AbortController} search */
async function follow(job, search) {
  const path = `v1/jobs/${job.id}`;
  const cancel = () => send(path, { method: "DELETE" }).catch(() => {});
  if (search.signal.aborted) cancel();
  search.signal.addEventListener("abort", cancel);
  longSearches.add(search);
  try {
    while (["queued", "running"].includes(job.status)) {
      search.signal.throwIfAborted();
      const nodes = job.progress?.nodes;
      get("busy").hidden = false;
      get("progress").textContent = nodes ? `${nodes.toLocaleString("en")} positions` : job.status;
      job = await (await send(path, {}, search.signal)).json();
    }
  } finally {
    search.signal.removeEventListener("abort", cancel);
    longSearches.delete(search);
    get("busy").hidden = longSearches.size === 0;
  }
  search.signal.throwIfAborted();
  if (job.status !== "done") throw new Error(job.error?.detail ?? "The search was cancelled.");
  return job.result;
}

/** @param {string} path @param {RequestInit} options @param {AbortSignal} [signal] */
async function send(path, options, signal) {
  for (;;) {
    const key = sessionStorage.getItem("key");
    const headers = { Prefer: "wait=1", ...(key && { "X-API-Key": key }) };
    const response = await fetch(path, { ...options, headers }).catch(() => null);
    const isAway = !response || AWAY.includes(response.status);
    get("offline").hidden = !isAway;
    if (response?.ok) return response;
    signal?.throwIfAborted();
    if (isAway) {
      await pause(RETRY_MILLISECONDS);
      continue;
    }
    const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
    if (response.status !== 401) throw new Error(detail);
    askingForKey ??= askForKey(key ? detail : "");
    await askingForKey;
  }
}

/** @param {string} complaint */
async function askForKey(complaint) {
  const dialog = /** @type {HTMLDialogElement} */ (get("key-dialog"));
  get("key-error").textContent = complaint;
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (field("key").validity.valid) sessionStorage.setItem("key", field("key").value);
  askingForKey = undefined;
}

/** @param {string} path @param {string} body */
function curl(path, body) {
  const quoted = (/** @type {string} */ text) => `'${text.replaceAll("'", "'\\''")}'`;
  const key = sessionStorage.getItem("key") ? ' -H "X-API-Key: $WINNABLE_KEY"' : "";
  const address = new URL(path, document.baseURI).href;
  return `curl ${quoted(address)}${key} -H 'Prefer: wait=30' -d ${quoted(body)}`;
}
