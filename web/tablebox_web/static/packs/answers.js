// Like `remote`, for a question that has a body.

import { post } from "../api.js";
import { redraw } from "../page.js";

const RETRY_MS = 2000;
const PASSING = ["unreachable", "busy"];

const slots = new Map();

/**
 * The `value` or the `refusal` that the box gave for this body, once it has come. A `slot` holds one answer,
 * which is asked for again when the body or `stamp` changes.
 */
export function answerTo(slot, path, body, stamp = "") {
  const sent = JSON.stringify([body, stamp]);
  const last = slots.get(slot);
  if (last?.sent === sent) return last;
  const answer = { sent };
  slots.set(slot, answer);
  const ask = async () => {
    try {
      Object.assign(answer, { value: await post(path, body), refusal: "" });
    } catch ({ code, message }) {
      answer.refusal = message;
      if (PASSING.includes(code)) setTimeout(() => slots.get(slot) === answer && ask(), RETRY_MS);
    }
    redraw();
  };
  ask();
  return answer;
}
