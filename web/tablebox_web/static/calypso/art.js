// Calypso's pictures. They are all in this one file, so that no role's phone fetches anything of its own.

import { h } from "../dom.js";
import { icon, ICONS } from "../parts.js";

const CONDITIONS = {
  crazy: "M12 12a1.5 1.5 0 0 1 3 0 3.5 3.5 0 0 1-7 0 5.5 5.5 0 0 1 11 0 7.5 7.5 0 0 1-15 0c0-3 1-6 4-8",
  demoted: "M5 5l7 6 7-6M5 13l7 6 7-6",
  injured: "M9 3h6v6h6v6h-6v6H9v-6H3V9h6z",
  trusted: "M12 3l8 3v6c0 4-3 7-8 9-5-2-8-5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
};

export const MARKS = {
  captain: "M12 3l2.7 6 6.3.6-4.8 4.3 1.5 6.6-5.7-3.5-5.7 3.5 1.5-6.6L3 9.6 9.3 9z",
  shuttle: "M12 2c3 3 4 7 4 11l3 5H5l3-5c0-4 1-8 4-11zM12 9v1M10 21h4",
  card: "M6 3h12v18H6zM12 8v5M12 16v.1",
  eye: ICONS.eye,
};

/** Each role's portrait for the reveal. */
export const ROLES = {
  loyal: "M12 3a8 8 0 0 0-5 14v4h10v-4a8 8 0 0 0-5-14zM8 9h8v2a4 3 0 0 1-8 0z",
  ace: "M12 7l3 5-3 7-3-7zM9 10H1l3 4h5M15 10h8l-3 4h-5",
  spy: "M2 11h20M6 11l2-7h8l2 7M7 15a2.5 2.5 0 1 0 .01 0M17 15a2.5 2.5 0 1 0 .01 0M10 17h4",
  alien: "M12 2C1 2 3 15 12 22 21 15 23 2 12 2zM7.5 10l2.5 3M16.5 10L14 13",
  mutant:
    "M5 21c-3-6 0-11 7-11s10 5 7 11zM8 11L6 6M12 10V5M16 11l3-4M5.5 3a1.5 1.5 0 1 0 .01 0M12 2a1.5 1.5 0 1 0 .01 0M20 4a1.5 1.5 0 1 0 .01 0M8 16l2 2 2-2 2 2 2-2",
  pirate: "M8 21v-4C1 13 4 3 12 3s11 10 4 14v4zM9 11v1M5 6l15 7M15 11v2M12 18v3",
  robot: "M5 8h14v12H5zM12 8V3M9 12v1M15 12v1M9 17h6M2 12v4M22 12v4",
};

export const chip = (kind, path, label) => h("span.chip", { key: kind, class: kind }, icon(path), label, " ");

export const condition = (name, label) => chip(name, CONDITIONS[name], label);

/** An alarm trace that is the card's own, and the same on every screen. */
export function trace(name) {
  let seed = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) % 65521, 7);
  const points = Array.from({ length: 41 }, (_, step) => {
    seed = (seed * 75 + 74) % 65537;
    return `${step * 5},${10 + ((seed % 19) - 9) * Math.sin((step * Math.PI) / 40) ** 4}`;
  });
  const frame = { viewBox: "0 0 200 20", preserveAspectRatio: "none", "aria-hidden": true };
  return h("svg.trace", frame, h("polyline", { points: points.join(" ") }));
}

export function launch(launched) {
  return h(
    "svg.launch",
    {
      class: launched && "away",
      viewBox: "0 0 320 120",
      preserveAspectRatio: "xMidYMid slice",
      "aria-hidden": true,
    },
    h("circle.planet", { cx: 300, cy: 150, r: 80 }),
    h("path.hull", { d: "M0 14h58l26 22v12H40v32h44v12l-26 20H0M8 28h8m8 0h8m8 0h8M8 98h8m8 0h8m8 0h8" }),
    h(
      "g.craft",
      launched && h("path.flame", { d: "M44 59L4 64l40 5z" }),
      h("path", { d: "M46 57l-3-7h9l8 6h14c8 1 13 4 16 8-3 4-8 7-16 8H60l-8 6h-9l3-7zM74 61l6 3-6 3" }),
    ),
  );
}
