// Requests to the box. Whatever fails is thrown as a Refusal, whose message is a sentence.

import { tr } from "./words.js";

const PATIENCE_MS = 8000;
const RETRY_MS = 500;

export class Refusal extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

export const pause = (ms) => new Promise((done) => setTimeout(done, ms));

export const get = (path) => exchange(path, {});

/** Give `tries` only where the box counts a repeat as the same request. */
export async function post(path, body = {}, tries = 1) {
  // The box has no clock, and dates its games by the phones'.
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60000);
  const headers = { "Content-Type": "application/json", "Tablebox-Time": local.toISOString().slice(0, 16) };
  try {
    return await exchange(path, { method: "POST", headers, body: JSON.stringify(body) });
  } catch (refusal) {
    if (refusal.code !== "unreachable" || tries <= 1) throw refusal;
    await pause(RETRY_MS);
    return post(path, body, tries - 1);
  }
}

async function exchange(path, options) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  let response, body;
  try {
    response = await fetch(path, { ...options, signal: giveUp.signal });
    body = await response.json();
  } catch {
    throw new Refusal(
      "unreachable",
      tr("The box did not answer. Check that you are on its Wi-Fi, then try again."),
    );
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw Object.assign(new Refusal(body.error, body.message), { seat: body.seat });
  return body;
}
