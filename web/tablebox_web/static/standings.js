import { h } from "./dom.js";
import { counted, medals } from "./parts.js";

/** `table` has the most medals first. Those who tie share a place. */
export function standings(table) {
  const row = (one) =>
    h(
      "li",
      { key: one.name },
      h("span.eyebrow", table.findIndex((other) => other.medals === one.medals) + 1),
      h("bdi", one.name),
      h("small", counted(one.games, "game")),
      medals(one.medals),
    );
  return h("ol.standings", table.map(row));
}
