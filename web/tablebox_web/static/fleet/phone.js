// Space Fleet, on a phone.

import { h } from "../dom.js";
import { counted, icon, ICONS } from "../parts.js";
import { actions, ask, introduction, latest, rematch, waiting } from "../phone/ask.js";
import { deliver, opener, RETRIES, sending, undo } from "../phone/hands.js";
import { freshEnvelope } from "./envelope.js";
import { card, cards, decks, event, lasting, needs, quests, round, tracks, verdict } from "./stage.js";

export const styles = ["fleet/fleet"];

export function screen(view) {
  const { game } = view;
  const [prompt] = view.prompts;
  const real = game.cards === "table";
  const undoButton =
    view.undo &&
    h(
      "button.quiet",
      sending(() => undo(view)),
      icon(ICONS.undo),
      " Undo",
    );
  if (game.result) {
    return {
      main: [verdict(game), tracks(game), latest(view, 4), real && undoButton],
      dock: rematch(view),
      say: game.status,
    };
  }
  const asked = prompt && ask(view, prompt, { face: (option) => face(view, option) });
  const showsHand = prompt?.options.some((option) => inHand(view, option.card));
  return {
    prompt: real ? null : prompt, // no scrolling to it: a finger may be on its way to a track's button
    say: prompt?.text ?? game.status,
    main: [
      round(game),
      real
        ? h("div.steered", tracks(game, steering))
        : h("div.hud", tracks(game), needs(game.event?.needs ?? [])),
      !asked && waiting(view),
      freshEnvelope(view),
      h("div.stack", { class: game.event && prompt?.kind === "starter" && "read-first" }, event(game)),
      game.round === 1 && !game.acting && !real && introduction(game),
      quests(game),
      lasting(game),
      latest(view, asked ? 2 : 4),
      decks(game),
      asked &&
        h("section.stack.low", asked.heading, prompt.kind === "action" && actionsLeft(game), asked.choices),
      !showsHand && hands(view),
      h("div.row", opener(real ? "Action spaces" : "Supply and piles", "fleet/board"), undoButton),
      real &&
        view.actions.length > 0 &&
        h("details", h("summary", "A card overrules the rules"), actions(view)),
    ],
    dock: [asked?.warnings, asked?.go],
  };
}

function actionsLeft(game) {
  const { tokens } = game.decks.find(({ id }) => id === game.acting);
  return h("p.eyebrow", `${counted(tokens, "action")} left this round`);
}

function inHand(view, id) {
  return Object.values(view.secret.hands)
    .flat()
    .find((one) => one.id === id);
}

function face(view, { card: id, card_note: note }) {
  const held = inHand(view, id);
  if (held) return card(held, note);
  const pile = id && view.game.supply.find(({ showing }) => showing?.id === id);
  return pile?.showing ? card(pile.showing) : null;
}

function hands({ game, secret }) {
  const own = game.decks.filter(({ id }) => secret?.decks.includes(id) && secret.hands[id]);
  return own.map(({ id, label }) =>
    h(
      "section.stack",
      { key: id },
      h("h2.eyebrow", own.length > 1 ? `${label}'s hand` : "Your hand"),
      secret.hands[id].length ? cards(secret.hands[id]) : h("p.dim", "No cards."),
    ),
  );
}

function steering({ id, label }) {
  const step = (by, word, path) =>
    h("button", { "aria-label": `${label} ${word}`, onclick: () => move(id, by) }, icon(path));
  return h("div.steering", step(-1, "down", ICONS.minus), step(1, "up", ICONS.plus));
}

/** Each tap has its own request, so the box moves the track once however often it is sent. */
function move(track, by) {
  const request = crypto.getRandomValues(new Uint32Array(3)).join("-");
  deliver("/api/track", { track, by, request }, RETRIES);
}
