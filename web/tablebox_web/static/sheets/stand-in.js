// Answering for someone who has gone. The box leaves out whatever would show their secrets.

import { h } from "../dom.js";
import { remote } from "../page.js";
import { nameOf } from "../parts.js";
import { latest } from "../phone/ask.js";
import { answering } from "./answer.js";

export function sheet(view, seat) {
  const prompts = remote(`/api/seats/${seat}/prompts`, [view.match?.id, view.move, view.waiting]);
  const title = ["Answer for ", h("bdi", nameOf(view, seat))];
  if (!prompts) return undefined;
  if (!prompts.length) return { title, main: h("p", "The game is not waiting for them now.") };
  const screen = answering(view, prompts[0], `/api/seats/${seat}/answer`);
  return {
    ...screen,
    title,
    main: [h("p.dim", "Agree on it together. Then press OK on the box."), latest(view), screen.main],
  };
}
