// Calypso's public pictures, for phones and the shared screen alike.

import { h } from "../dom.js";
import { bullets, counted, icon, ICONS, listed, medals, nameOf, person } from "../parts.js";
import { chip, condition, launch, MARKS, ROLES, trace } from "./art.js";
import { drama } from "./drama.js";

const PHASES = {
  conspiracy: "Secrets",
  crisis: "Crises",
  vote: "Vote",
  evacuate: "Shuttle",
  reveal: "Reveal",
};

export function phases({ phase }) {
  const now = drama.act === "countdown" ? "vote" : phase === "over" ? "reveal" : phase;
  const step = ([id, label]) => h("li", { "aria-current": id === now && "step" }, label);
  return h("ol.phases", { "aria-label": "Stage of the game" }, Object.entries(PHASES).map(step));
}

/** What has the table's attention, if anything has. */
export function stage(view) {
  const { game } = view;
  if (game.launched !== null) return shuttle(view);
  if (Object.keys(game.tally).length) return tally(view);
  return game.card && game.phase !== "evacuate" && crisis(view);
}

function crisis(view) {
  const { name, text, rules, player } = view.game.card;
  return h(
    "article.crisis.read-first",
    { key: name },
    h("p.whose", h("span.eyebrow", "Crisis for "), h("bdi", nameOf(view, player))),
    trace(name),
    h("h2", name),
    h("p.flavour", text),
    h(
      "ul",
      rules.map((rule) => h("li", rule)),
    ),
  );
}

export const cardBack = (label, path) =>
  h("div.back", { "aria-hidden": true }, icon(path), h("span.eyebrow", label));

function tally(view) {
  const { tally: votes, ballots, captain, tied } = view.game;
  const most = Math.max(1, ...Object.values(votes));
  const row = ([id, count]) => {
    const voters = Object.keys(ballots).filter((voter) => ballots[voter] === id);
    return h(
      "li",
      {
        key: id,
        class: (id === captain || (!captain && tied.includes(id))) && "leads",
        style: { "--share": count / most },
      },
      person(view, id),
      h("b", counted(count, "vote")),
      h("small", voters.length > 0 && `From ${listed(voters.map((voter) => nameOf(view, voter)))}`),
      id === captain && chip("captain", MARKS.captain, "Captain"),
    );
  };
  return h("ol.tally.read-first", { "aria-label": "The ballots" }, Object.entries(votes).map(row));
}

function shuttle(view) {
  const { launched, evacuees } = view.game;
  return h(
    "div.shuttle",
    launch(launched),
    h("p.eyebrow", launched ? "Shuttle away" : "Shuttle grounded"),
    h(
      "div.row",
      evacuees.map((id) => person(view, id)),
    ),
  );
}

export const countdown = () =>
  h(
    "div.countdown",
    h("h1", { tabindex: -1 }, "The ballots are in"),
    h("b", { key: drama.left }, drama.left),
  );

/** What is publicly known of a player, as chips. */
export function marks(game, id) {
  return [
    id === game.captain && chip("captain", MARKS.captain, "Captain"),
    game.evacuees.includes(id) && chip("aboard", MARKS.shuttle, "Evacuee"),
    id === game.ace && !game.revealed[id] && chip("ace", ROLES.ace, game.terms.ace),
    game.conditions[id].map((name) => condition(name, game.terms[name])),
  ];
}

export function crew(view) {
  const { game } = view;
  const singled =
    game.phase !== "conspiracy" && view.waiting.length < game.players.length ? view.waiting : [];
  const member = (id) =>
    h(
      "li.member",
      { key: id, class: singled.includes(id) && "awaited" },
      person(view, id),
      h(
        "div",
        marks(game, id),
        game.phase === "crisis" &&
          game.unplayed.includes(id) &&
          chip("faint", MARKS.card, id === game.acting ? "Playing" : "Yet to play"),
        game.phase === "vote" && game.voted.includes(id) && chip("faint", ICONS.tick, "Voted"),
      ),
    );
  return h("ul.tiles.crew", { "aria-label": "The crew" }, game.players.map(member));
}

export function allegiances(view) {
  const { reveal: order, result, terms } = view.game;
  const playing = drama.act === "reveal";
  const turned = order.length - (playing ? drama.left : 0);
  const card = ({ seat: id, role, saboteur, outcome }, place) => {
    const shown = place < turned;
    return h(
      "li.allegiance",
      { key: `${id} ${shown}`, class: shown && (saboteur ? "saboteur" : "loyal") },
      icon(shown ? ROLES[role] : ICONS.help),
      person(view, id),
      h(
        "p",
        h("b", shown ? terms[role] : "Unknown"),
        " ",
        !playing && outcome && h("small", outcome, " "),
        !playing && result?.medals[id] > 0 && medals(result.medals[id]),
      ),
      h("div", marks(view.game, id)),
    );
  };
  // Once all are known, the Saboteurs come first.
  const listing = playing ? order : [...order].sort((one, other) => other.saboteur - one.saboteur);
  return h("ul.tiles.allegiances", { "aria-label": "Allegiances" }, listing.map(card));
}

/** The Allegiance that has just been turned over, large. */
export function spotlight(view) {
  const { reveal, terms } = view.game;
  const { seat: id, role, saboteur } = reveal[reveal.length - drama.left - 1] ?? {};
  if (!id) return h("div.spotlight", icon(ICONS.help));
  const side = saboteur ? "saboteur" : "loyal";
  return h("div.spotlight", { key: id, class: side }, icon(ROLES[role]), person(view, id), h("b", terms[role]));
}

export function verdict({ game: { result } }) {
  return h(
    "div.verdict",
    { class: result.winner },
    h("h1", { tabindex: -1 }, result.headline),
    bullets(result.why),
  );
}

export function recap({ game: { result } }) {
  const spare = result.spare_text;
  return h("section.stack.recap", h("h2.eyebrow", "Who knew what"), bullets([...result.recap, spare]));
}
