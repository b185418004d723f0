// Cards and problems, as every screen here shows them.

import { h } from "../dom.js";
import { counted } from "../parts.js";

export const worded = (name) => name[0].toUpperCase() + name.slice(1).replace(/_/g, " ").replace(/(\d+)$/, " $1");

export function cardFace({ label, back, copies, title, text, rules }, ...more) {
  return h(
    "div.face.panel.stack",
    h("p.eyebrow", [label || back, copies > 1 && `${copies} copies`].filter(Boolean).join(" · ")),
    h("h3", h("bdi", title)),
    text && h("p.story", text),
    rules.map((rule) => h("p", rule)),
    more,
  );
}

/** An entry that is no card, such as a track, shows its fields. */
function plainFace({ kind, values: { name, ...rest } }) {
  const rules = Object.entries(rest).map(([field, value]) => `${worded(field)}: ${value}`);
  return { label: kind, title: name, rules };
}

export function cardList(cards, extra = () => null) {
  const kinds = [...new Set(cards.map((card) => card.kind))];
  return kinds.map((kind) => {
    const ofKind = cards.filter((card) => card.kind === kind);
    const item = (card) => h("li", { key: card.index, "data-card": card.index }, cardFace(card.face ?? plainFace(card), extra(card)));
    return h("section.stack", { key: kind }, h("h2", `${worded(kind)} (${ofKind.length})`), h("ul.faces", ofKind.map(item)));
  });
}

export function coverSwitch(count, uncovered, onclick) {
  if (!count) return null;
  return h(
    "div.panel.stack",
    h("p", `This pack has ${counted(count, "covered card")}, meant to be a surprise.`),
    h("button", { type: "button", onclick }, uncovered ? "Cover them again" : "Spoil the surprise: uncover them"),
  );
}

export const advice = ({ message, suggestion }) => [message, suggestion && ` Did you mean "${suggestion}"?`];

export function problemList(problems, place) {
  return h(
    "ul.stack",
    problems.map((problem) => {
      const { line, card, field } = problem;
      const where = [place && line && `${worded(place)} ${line}`, card, field].filter(Boolean).join(" · ");
      return h("li.refusal", where && h("b.where", where), advice(problem));
    }),
  );
}
