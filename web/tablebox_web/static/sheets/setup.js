// The start form, built from the box's own list of a game's settings.

import { h } from "../dom.js";
import { redraw, remote } from "../page.js";
import { counted, person } from "../parts.js";
import { goButton, opener, phone, send } from "../phone/hands.js";
import { addBot } from "./players.js";

export const styles = ["sheets/sheets"];

const drafts = {}; // by game: what this phone has changed

export function sheet(view, name) {
  const packAdded = view.log.filter((line) => line.kind === "pack_added").map((line) => line.n);
  const offers = remote("/api/games", [view.match?.id, packAdded]);
  if (!offers) return undefined;
  const offer = offers.find((one) => one.name === name);
  if (!offer) return { title: "No such game", main: h("p", "Go back, and choose one from the list.") };
  const pack = offer.packs.some((one) => one.name === phone.pack) ? phone.pack : name;
  const draft = (drafts[name] = drafts[name] ?? { values: {}, seats: {}, pack });
  const players = view.seats.filter((seat) => plays(view, offer, draft, seat.id)).map((seat) => seat.id);
  const cards = draft.values.cards ?? offer.settings.find((setting) => setting.key === "cards").default;
  const settings = offer.settings
    .filter((setting) => (setting.cards ?? cards) === cards && players.length >= setting.least_players)
    .map((setting) => {
      const remembered = setting.key
        .split(".")
        .reduce((within, key) => within?.[key], offer.remembered[cards]);
      return { ...setting, value: draft.values[setting.key] ?? remembered ?? setting.default };
    });
  const groups = [...new Set(settings.map((setting) => setting.group))].filter(Boolean);
  const fields = (group) => settings.filter((one) => one.group === group).map((one) => field(one, draft));
  const short = offer.least - players.length;
  const over = players.length - offer.most;

  function start() {
    const options = nested(settings);
    if (cards === "pack") options.pack = draft.pack;
    if (players.length < view.seats.length) options.seats = players;
    send("/api/start", { game: name, options });
  }

  return {
    title: offer.title,
    theme: name,
    main: [
      opener("New to it? Learn it in a minute", "sheets/guide", [name, cards]),
      whoPlays(view, offer, draft, players),
      fields(""),
      cards === "pack" && packs(offer, draft),
      groups.map((group) => h("details", { key: group }, h("summary", group), h("div.stack", fields(group)))),
    ],
    dock:
      short > 0
        ? goButton(`Needs ${counted(short, "more player")}`, null, false)
        : goButton(
            over > 0 ? `Choose ${over} fewer` : `Start with ${counted(players.length, "player")}`,
            start,
            over <= 0,
          ),
  };
}

/** Everyone plays, unless there are too many: then a small game starts from this player alone. */
function plays(view, offer, draft, id) {
  const fits = view.seats.findIndex((seat) => seat.id === id) < offer.most;
  const crowded = view.seats.length > offer.most;
  return draft.seats[id] ?? (crowded && offer.least === 1 ? id === view.seat : fits);
}

function nested(settings) {
  const options = {};
  for (const { key, value } of settings) {
    const path = key.split(".");
    const last = path.pop();
    path.reduce((within, step) => (within[step] = within[step] ?? {}), options)[last] = value;
  }
  return options;
}

function changing(target, key, read) {
  return (event) => {
    target[key] = read(event.target);
    redraw();
  };
}

function whoPlays(view, offer, draft, players) {
  const tick = ({ id }) =>
    h(
      "label.choice",
      { key: id },
      h("input", {
        type: "checkbox",
        checked: players.includes(id),
        onchange: changing(draft.seats, id, (box) => box.checked),
      }),
      person(view, id),
    );
  return h(
    "fieldset",
    h("legend.eyebrow", `Who plays (${offer.least} to ${offer.most})`),
    h("div.tiles", view.seats.map(tick), view.seats.length < offer.most && addBot()),
  );
}

function field({ key, label, help, values, value }, draft) {
  if (typeof value === "boolean") {
    const onchange = changing(draft.values, key, (box) => box.checked);
    const words = h("span", h("b", label), h("small", " ", help));
    return h("label.choice", { key }, h("input", { type: "checkbox", checked: value, onchange }), words);
  }
  if (values.length > 3) {
    const onchange = changing(draft.values, key, (list) => values[list.selectedIndex].value);
    const options = values.map((one) => h("option", { value: String(one.value) }, one.label));
    return h(
      "label",
      { key },
      h("b", label),
      h("select", { value: String(value), onchange }, options),
      h("small", help),
    );
  }
  const radio = (one) =>
    h(
      "label.choice",
      h("input", {
        type: "radio",
        name: key,
        checked: one.value === value,
        onchange: changing(draft.values, key, () => one.value),
      }),
      one.label,
    );
  return h(
    "fieldset",
    { key },
    h("legend.eyebrow", label),
    h("div.tiles", values.map(radio)),
    h("small", help),
  );
}

function packs(offer, draft) {
  const radio = ({ name, about, revision }) =>
    h(
      "label.choice",
      { key: name },
      h("input", {
        type: "radio",
        name: "pack",
        checked: name === draft.pack,
        onchange: changing(draft, "pack", () => name),
      }),
      h("span", h("b", revision ? name : "Built-in stand-in cards"), h("small", " ", about)),
    );
  return h(
    "fieldset",
    h("legend.eyebrow", "Pack"),
    h("div.stack", offer.packs.map(radio), h("a.button.quiet", { href: "/packs" }, "Add or edit packs")),
  );
}
