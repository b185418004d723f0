// The rest of the board: all that a player may lean over and look at.

import { h } from "../dom.js";
import { bullets, counted } from "../parts.js";
import { card, cards, envelopes, mention, round, roundEnd, spaces } from "./stage.js";

const part = (title, ...content) => h("section.stack", { key: title }, h("h2.eyebrow", title), content);

export function sheet({ game, secret }) {
  const pack = game.cards === "pack";
  const others = game.decks.filter(({ id }) => secret?.hands[id] && !secret.decks.includes(id));
  return {
    title: "The board",
    main: [
      round(game),
      others.map(({ id, label }) => h("details", h("summary", h("bdi", label), "'s hand"), cards(secret.hands[id]))),
      pack && part("Supply", piles(game.supply)),
      part("Action spaces this round", spaces(game)),
      pack && [
        part("Played this round", mentions(game.played)),
        part(
          "Discard piles",
          game.decks.map(({ label, discard }) => [h("h3", h("bdi", label)), mentions(discard)]),
        ),
        part("Disadvantages", piles(game.disadvantages)),
      ],
      game.last_round && roundEnd(game),
      part("How the game can end", bullets(game.goals.map((goal) => goal.text))),
      game.sealed > 0 && h("p.dim", `${counted(game.sealed, "envelope is", "envelopes are")} still sealed.`),
      envelopes(game),
    ],
  };
}

const mentions = (list) => h("p", list.length ? list.map(mention) : h("span.dim", "Nothing."));

function piles(list) {
  const pile = ({ label, showing, left }) =>
    h(
      "li.card-slot",
      showing
        ? card(showing, left === null ? "Never runs out." : `${left} in the pile.`)
        : h("p.panel.dim", `${label}: empty`),
    );
  return h("ul.tiles", list.map(pile));
}
