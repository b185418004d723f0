// Any game on a phone, from its status, its secret and its prompts alone.

import { h } from "../dom.js";
import { actions, ask, introduction, latest, rematch, waiting } from "../phone/ask.js";
import { holdButton, putAway } from "../phone/secret.js";
import { players, verdict } from "./parts.js";

export const styles = ["default/default", "phone/secret"];

export function screen(view) {
  return view.match.ending ? ended(view) : playing(view);
}

function playing(view) {
  const { game, match, secret } = view;
  const [prompt] = view.prompts;
  const asked = prompt && ask(view, prompt);
  const hasSecret = Boolean(secret?.title || secret?.lines.length);
  if (!hasSecret) putAway();
  return {
    prompt,
    say: prompt?.text ?? game.status,
    main: [
      h("p.eyebrow", match.title),
      asked ? h("p.panel", game.status) : waiting(view),
      latest(view),
      !view.move && introduction(game),
      actions(view),
      prompt?.aside && h("p.panel", prompt.aside),
      asked ? h("section.stack.low", asked.heading, asked.choices) : players(view),
    ],
    dock: [asked?.warnings, asked?.go, hasSecret && holdButton(view)],
  };
}

function ended(view) {
  putAway();
  return {
    say: view.match.ending.verdict,
    main: [verdict(view), players(view), latest(view, 6)],
    dock: rematch(view),
  };
}
