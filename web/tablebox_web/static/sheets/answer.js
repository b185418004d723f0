// One of the table's optional actions, such as closing a vote early.

import { h } from "../dom.js";
import { listed, nameOf } from "../parts.js";
import { ask } from "../phone/ask.js";
import { closeSheets } from "../phone/hands.js";

export function sheet(view, kind) {
  const action = view.actions.find((one) => one.kind === kind);
  const title = view.match.title;
  if (!action) return { title, main: h("p", "The game has moved on from that.") };
  const { main, ...rest } = answering(view, action);
  return { title, main: [kind === "close_vote" && stillToVote(view), main], ...rest };
}

function stillToVote(view) {
  return h("p.panel", "Still to vote: ", h("b", listed(view.waiting.map((id) => nameOf(view, id)))));
}

export function answering(view, prompt, path) {
  const { heading, choices, warnings, go } = ask(view, prompt, { path, level: "h2", after: closeSheets });
  return { main: h("section.stack.low", heading, choices), dock: [warnings, go], answers: true };
}
