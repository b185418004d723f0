// Crisis on the Calypso, on a phone.

import { h } from "../dom.js";
import { counted, icon, ICONS, person, waitingFor } from "../parts.js";
import { actions, ask, introduction, latest, rematch, waiting } from "../phone/ask.js";
import { MARKS } from "./art.js";
import { drama, skip } from "./drama.js";
import { hasLooked, holdButton, putAway } from "./secret.js";
import {
  allegiances,
  cardBack,
  countdown,
  crew,
  marks,
  phases,
  recap,
  spotlight,
  stage,
  verdict,
} from "./stage.js";

export const styles = ["calypso/calypso", "phone/secret"];

let beforeBallots = {};

export function screen(view) {
  const { game } = view;
  const [prompt] = view.prompts;
  const face = ({ id }) =>
    game.players.includes(id) ? [person(view, id), h("span", marks(game, id))] : null;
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
  if (!view.secret) return { main: [waiting(view), introduction(game), crew(view)] };
  const eyesDown = h(
    "div.heading",
    h("h1", { tabindex: -1 }, "Keep your eyes down"),
    h(
      "p.dim",
      `${game.ready} of ${game.players.length} are ready. Look at your phone until the Conspiracy ends.`,
    ),
  );
  return {
    main: [
      cardBack(`${game.saboteurs} Saboteurs are aboard`, MARKS.eye),
      asked?.heading ?? eyesDown,
      !asked && view.waiting.length > 0 && view.waiting.length <= 3 && h("p", waitingFor(view)),
      introduction(game),
    ],
    // The second button waits in its place, so that nothing moves under a holding thumb.
    dock: [
      holdButton(view, { large: true }),
      h("div.ready", { class: !hasLooked(view) && "early" }, asked?.go),
    ],
  };
}

function playing(view, asked) {
  const revealed = Object.keys(view.game.revealed).length > 0;
  if (revealed) putAway();
  const hold = view.secret && !revealed && holdButton(view, { large: false });
  const dock = [asked?.warnings, asked?.go, hold];
  if (revealed) return { main: [asked ? question(asked) : waiting(view), allegiances(view)], dock };
  return { main: asked ? answering(view, asked) : watching(view), dock };
}

const question = ({ heading, choices }) => h("section.stack.low", heading, choices);

const caution = ({ warning }) => warning && h("p.warning", icon(ICONS.alert), warning);

function answering(view, asked) {
  const { game } = view;
  const [{ kind, options }] = view.prompts;
  if (kind === "turn_over") return [cardBack("Your Crisis", ICONS.alert), asked.heading];
  if (!asked.choices) return [stage(view), asked.heading, latest(view, 1), crew(view)];
  return [
    stage(steady(view)),
    !["option", "target", "evacuees"].includes(kind) && latest(view, 2),
    caution(game),
    !game.players.includes(options[0].id) && h("details", h("summary", "The crew"), crew(view)),
    question(asked),
  ];
}

function watching(view) {
  const { game, seat } = view;
  const voteless = game.phase === "vote" && view.secret && !game.voters.includes(seat);
  return [
    waiting(view),
    !view.secret && introduction(game),
    game.voted.includes(seat) && h("p.panel", icon(ICONS.tick), " Your ballot is in."),
    voteless && h("p.panel", "You have no vote. ", marks(game, seat)),
    stage(steady(view)),
    latest(view),
    caution(game),
    crew(view),
    actions(view),
  ];
}

/** The last card or count leaves the view at the first ballot. It stays here, so that nothing jumps. */
function steady(view) {
  const { phase, vote, voted, card, tally, ballots, tied } = view.game;
  const key = `${view.match.id} ${vote}`;
  if (phase !== "vote") return view;
  if (!voted.length && beforeBallots.key !== key)
    beforeBallots = { key, kept: { card, tally, ballots, tied } };
  const open = voted.length && beforeBallots.key === key && !Object.keys(tally).length;
  return open ? { ...view, game: { ...view.game, ...beforeBallots.kept } } : view;
}

function suspense(view) {
  putAway();
  const dock = h(
    "button",
    { onclick: skip },
    view.prompts.length && drama.act === "reveal" ? "Skip: it is your move" : "Skip",
  );
  if (drama.act === "countdown") return { main: countdown(), dock };
  return { main: [h("h1", { tabindex: -1 }, "Who was who?"), spotlight(view), allegiances(view)], dock };
}

function ending(view) {
  putAway();
  const won = view.game.result.medals[view.seat];
  const yours =
    view.secret &&
    h("p.eyebrow", won ? `You earn ${counted(won, "Space Medal")}` : "No medals for you this time");
  return { main: [yours, verdict(view), allegiances(view), recap(view)], dock: rematch(view) };
}
