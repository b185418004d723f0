// Crisis on the Calypso, on a phone.

import { h } from "../dom.js";
import { icon, ICONS, person, waitingFor } from "../parts.js";
import { actions, ask, latest, rematch, waiting } from "../phone/ask.js";
import { opener } from "../phone/hands.js";
import { MARKS } from "./art.js";
import { drama, skip } from "./drama.js";
import { hasLooked, holdButton, secret } from "./secret.js";
import { allegiances, cardBack, countdown, crew, marks, phases, recap, stage, verdict } from "./stage.js";

export const styles = ["calypso/calypso"];

let beforeBallots = {};

export function screen(view) {
  const { game } = view;
  const [prompt] = view.prompts;
  const face = ({ id }) => (game.players.includes(id) ? [person(view, id), h("span", marks(game, id))] : null);
  const asked = prompt && ask(view, prompt, { face });
  const { main, dock } = pick(view)(view, asked);
  const say = drama.act ? "" : (prompt?.text ?? game.status);
  return { main: [phases(game), main], dock, say, prompt: drama.act ? null : prompt };
}

function pick({ game }) {
  if (drama.act) return suspense;
  if (game.result) return ending;
  return game.phase === "conspiracy" ? conspiracy : playing;
}

function conspiracy(view, asked) {
  const { game } = view;
  if (!view.secret) return { main: [waiting(view), crew(view)] };
  const eyesDown = h(
    "div.heading",
    h("h1", { tabindex: -1 }, "Keep your eyes down"),
    h("p.dim", `${game.ready} of ${game.players.length} are ready. Look at your phone until the Conspiracy ends.`),
  );
  return {
    main: [
      cardBack(`${game.saboteurs} Saboteurs are aboard`, MARKS.eye),
      asked?.heading ?? eyesDown,
      !asked && view.waiting.length > 0 && view.waiting.length <= 3 && h("p", waitingFor(view)),
      opener("New here? The game in a minute", "sheets/guide", game.name),
      secret(view),
    ],
    // The second button waits in its place, so that nothing moves under a holding thumb.
    dock: [holdButton(view, { large: true }), h("div.ready", { class: !hasLooked(view) && "early" }, asked?.go)],
  };
}

function playing(view, asked) {
  const { game } = view;
  const kind = view.prompts[0]?.kind;
  const shown = Object.keys(game.revealed).length > 0;
  const centre = shown ? allegiances(view) : kind === "turn_over" ? cardBack("Your Crisis", ICONS.alert) : stage(steady(view));
  const warning = game.warning && h("p.warning", icon(ICONS.alert), game.warning);
  const choosesPlayers = view.prompts[0]?.options.some(({ id }) => game.players.includes(id));
  const main = asked?.choices
    ? [
        centre,
        kind === "next" || kind === "resolve" || kind === "vote" ? latest(view, 2) : null,
        warning,
        !choosesPlayers && !shown && h("details", h("summary", "The crew"), crew(view)),
        h("section.stack.low", asked.heading, asked.choices),
      ]
    : asked
      ? [centre, warning, kind !== "turn_over" && !shown && crew(view), h("div.low", asked.heading)]
      : [waiting(view), centre, latest(view), warning, !shown && crew(view), actions(view)];
  const hold = view.secret && !shown && holdButton(view, { large: false });
  return { main: [main, hold && secret(view)], dock: [asked?.warnings, asked?.go, hold] };
}

/** The last card or count leaves the view at the first ballot. It stays here, so that nothing jumps. */
function steady(view) {
  const { phase, vote, voted, card, tally, ballots, tied } = view.game;
  const key = `${view.match.id} ${vote}`;
  if (phase !== "vote") return view;
  if (!voted.length && beforeBallots.key !== key) beforeBallots = { key, kept: { card, tally, ballots, tied } };
  const open = voted.length && beforeBallots.key === key && !Object.keys(tally).length;
  return open ? { ...view, game: { ...view.game, ...beforeBallots.kept } } : view;
}

function suspense(view) {
  const dock = h("button", { onclick: skip }, "Skip");
  if (drama.act === "countdown") return { main: countdown(), dock };
  return { main: [h("h1", { tabindex: -1 }, "Who was who?"), allegiances(view)], dock };
}

function ending(view) {
  return { main: [verdict(view), allegiances(view), recap(view)], dock: rematch(view) };
}
