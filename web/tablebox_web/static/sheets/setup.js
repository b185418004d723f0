// The start form, built from the box's own list of a game's settings.

import { h } from "../dom.js";
import { redraw, remote, watch } from "../page.js";
import { listed, nameOf, person } from "../parts.js";
import { goButton, opener, phone, send, sending } from "../phone/hands.js";
import { tr } from "../words.js";
import { addBot } from "./players.js";

export const styles = ["sheets/sheets"];

const drafts = {}; // by game: what this phone has changed
const forms = {}; // by game: the last that came, shown until the next does

// Who sits out is chosen for one game. At a new table, the same seat ids are other people.
watch((view, before) => {
  if (view.seat === before.seat && view.campaign === before.campaign && view.match?.id === before.match?.id) return;
  for (const name of Object.keys(drafts)) {
    drafts[name].seats = {};
    delete forms[name];
  }
});

export function sheet(view, name) {
  const packAdded = view.log.filter((line) => line.kind.startsWith("pack_")).map((line) => line.n);
  const offers = remote("/api/games");
  if (!offers) return undefined;
  if (!offers.some((one) => one.name === name))
    return { title: tr("No such game"), main: h("p", tr("Go back, and choose one from the list.")) };
  const draft = (drafts[name] = drafts[name] ?? { values: {}, seats: {}, pack: phone.pack });
  const stamp = [view.match?.id, view.seat, packAdded, view.seats.map((seat) => seat.id)];
  const path = `/api/games/${name}/form?choices=${encodeURIComponent(JSON.stringify(draft))}`;
  const offer = (forms[name] = remote(path, stamp) ?? forms[name]);
  if (!offer) return undefined;
  const { players, cards, missing: short, surplus: over } = offer;
  const settings = offer.settings.map((one) => ({ ...one, value: draft.values[one.key] ?? one.value }));
  const groups = [...new Set(settings.map((setting) => setting.group))].filter(Boolean);
  const fields = (group) => settings.filter((one) => one.group === group).map((one) => field(one, draft));
  // The pack on show is named, so that one deleted unannounced is refused and not swapped for the built-in one.
  const shown = offer.pack && { pack: offer.packs.some((one) => one.name === draft.pack) ? draft.pack : offer.pack };
  const start = (options) => send("/api/start", { game: name, choices: draft, options: { ...shown, ...options } });
  // With real cards, too few ticks may only mean that somebody has no seat.
  const seatless = players.length < offer.most && offer.seatless;

  return {
    title: offer.title,
    theme: name,
    main: [
      opener(tr("New to it? Learn it in a minute"), "sheets/guide", [name, cards]),
      whoPlays(view, offer, draft, players),
      fields(""),
      offer.packs.length > 0 && packs(offer, draft),
      groups.map((group) => h("details", { key: group }, h("summary", group), h("div.stack", fields(group)))),
    ],
    dock: seatless
      ? howMany(seatless, start)
      : short > 0
        ? goButton(tr({ one: "Needs {count} more player", other: "Needs {count} more players" }, { count: short }), null, false)
        : goButton(
            over > 0
              ? tr({ one: "Choose {count} fewer", other: "Choose {count} fewer" }, { count: over })
              : tr({ one: "Start with {count} player", other: "Start with {count} players" }, { count: players.length }),
            () => start({}),
            over <= 0,
          ),
  };
}

function howMany({ question, lineups }, start) {
  const button = ({ label, options }) =>
    h("button.primary.lineup", sending(() => start({ seats: [], ...options })), h("small", tr({ as: "small heading over a number of players", text: "Start with" }), " "), label);
  return h("fieldset", h("legend.eyebrow", question), h("div.row", lineups.map(button)));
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
        checked: draft.seats[id] ?? players.includes(id),
        onchange: changing(draft.seats, id, (box) => box.checked),
      }),
      person(view, id),
    );
  const resting = listed(offer.sitting_out.map((id) => nameOf(view, id)));
  return h(
    "fieldset",
    h("legend.eyebrow", tr("Who plays ({least} to {most})", offer)),
    h("div.tiles", view.seats.map(tick), view.seats.length < offer.most && addBot()),
    resting && h("small", tr("Sitting out in turn: {names}. Change the ticks to choose otherwise.", { names: resting })),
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
        checked: name === (offer.packs.some((one) => one.name === draft.pack) ? draft.pack : offer.pack),
        onchange: changing(draft, "pack", () => name),
      }),
      h("span", h("b", revision ? name : tr("Built-in stand-in cards")), h("small", " ", about)),
    );
  return h(
    "fieldset",
    h("legend.eyebrow", tr("Pack")),
    h("div.stack", offer.packs.map(radio), h("a.button.quiet", { href: "/packs" }, tr("Add or edit packs"))),
  );
}
