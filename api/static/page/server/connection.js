// Gets one response: asks for a key, and waits for a server that is away or wants fewer requests.

import { dialog, field, get, pause, write } from "../dom.js";
import { inPlainWords } from "./plain_words.js";

const RETRY_SECONDS = 1;
const AWAY = [502, 503, 504];
const TOO_MANY_REQUESTS = 429;

/** @type {Promise<void> | undefined} */
let askingForKey;

export const apiKey = () => sessionStorage.getItem("key");

/**
 * It rejects with the server's words. The signal ends the waiting, but never a request.
 * @param {string} path @param {RequestInit} options @param {AbortSignal} [signal]
 */
export async function send(path, options, signal) {
  for (;;) {
    const key = apiKey();
    const headers = { Prefer: "wait=1", ...(key && { "X-API-Key": key }) };
    const response = await fetch(path, { ...options, headers }).catch(() => null);
    const trouble = troubleIn(response);
    write("offline", trouble);
    if (response?.ok) return response;
    signal?.throwIfAborted();
    if (!response || trouble) {
      await pause(1000 * Number(response?.headers.get("Retry-After") ?? RETRY_SECONDS));
      continue;
    }
    const { detail } = await response.json().catch(() => ({ detail: response.statusText }));
    if (response.status !== 401) throw new Error(inPlainWords(detail));
    askingForKey ??= askForKey(key ? "The server does not know that key." : "");
    await askingForKey;
  }
}

/** What to tell the player, if it is worth trying again. @param {Response | null} response */
function troubleIn(response) {
  if (!response || AWAY.includes(response.status)) {
    return "The server cannot be reached. Your game is safe. Trying again…";
  }
  const isTooMany = response.status === TOO_MANY_REQUESTS;
  return isTooMany ? "The server has asked for a pause. Play goes on within a minute." : "";
}

/** @param {string} complaint */
async function askForKey(complaint) {
  write("key-error", complaint);
  dialog("key-dialog").showModal();
  await new Promise((resolve) =>
    get("key-dialog").addEventListener("close", resolve, { once: true }),
  );
  if (field("key").validity.valid) sessionStorage.setItem("key", field("key").value);
  askingForKey = undefined;
}
