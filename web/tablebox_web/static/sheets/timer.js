// The discussion timer. The box keeps the time, so every screen agrees.

import { h } from "../dom.js";
import { minutes } from "../parts.js";
import { closeSheets, send, sending } from "../phone/hands.js";
import { tr } from "../words.js";

export const styles = ["sheets/sheets"];

export function sheet({ timer }) {
  const set = (seconds, running = true) => send("/api/timer", { seconds, running });
  const preset = (count) =>
    h(
      "button",
      sending(async () => (await set(count * 60)) && closeSheets()),
      tr({ one: "{count} minute", other: "{count} minutes" }, { count }),
    );
  return {
    title: tr("Discussion timer"),
    main: [
      h("p.dim", tr("It shows on every phone and on the box. When it runs out, the game still waits for you.")),
      h("p.clock", { role: "timer" }, minutes(timer?.left ?? 0)),
      timer &&
        h(
          "div.row",
          h(
            "button",
            sending(() => set(timer.left, !timer.running)),
            timer.running ? tr({ as: "timer", text: "Pause" }) : tr({ as: "timer", text: "Go on" }),
          ),
          h(
            "button",
            sending(() => set(0)),
            tr({ as: "timer", text: "Clear" }),
          ),
        ),
      h("div.tiles", [1, 2, 3, 5].map(preset)),
    ],
  };
}
