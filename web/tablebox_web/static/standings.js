import { h } from "./dom.js";
import { medals } from "./parts.js";
import { tr } from "./words.js";

/** `table` has the most medals first. Those who tie share a place. */
export function standings(table) {
  const row = (one) =>
    h(
      "li",
      { key: one.name },
      h("span.eyebrow", table.findIndex((other) => other.medals === one.medals) + 1),
      h("bdi", one.name),
      h("small", tr({ one: "{count} game", other: "{count} games" }, { count: one.games })),
      medals(one.medals),
    );
  return h("ol.standings", table.map(row));
}
