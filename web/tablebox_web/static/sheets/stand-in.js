// Answering for someone who has gone. The box leaves out whatever would show their secrets.

import { h } from "../dom.js";
import { remote } from "../page.js";
import { nameOf } from "../parts.js";
import { latest } from "../phone/ask.js";
import { tr } from "../words.js";
import { answering } from "./answer.js";

export function sheet(view, seat) {
  const prompts = remote(`/api/seats/${seat}/prompts`, [view.match?.id, view.move, view.waiting]);
  const title = tr("Answer for {name}", { name: h("bdi", nameOf(view, seat)) });
  if (!prompts) return undefined;
  if (!prompts.length) return { title, main: h("p", tr("The game is not waiting for them now.")) };
  const screen = answering(view, prompts[0], `/api/seats/${seat}/answer`);
  return {
    ...screen,
    title,
    main: [h("p.dim", tr("Agree on it together. Then press OK on the box.")), latest(view), screen.main],
  };
}
