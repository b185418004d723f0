// Keeps the screen on. The Wake Lock API needs HTTPS, but Chrome also stays awake while it shows a
// live video, however small. Safari does so only for one with sound, which would stop the phone's music.

import { tr } from "./words.js";

const CAN = navigator.userAgent.includes("Chrome/"); // Chrome on an iPhone is Safari inside, and says "CriOS/"

export const sleepAdvice = CAN
  ? ""
  : tr("This browser will not let the page keep the screen on. Lengthen the phone's auto-lock for the evening.");

let video;

export function stayAwake(wanted) {
  if (wanted && CAN) {
    video = video ?? blankVideo();
    // A hidden page's video is paused. If the browser refuses, the next redraw tries again.
    if (video.paused) video.play().catch(() => {});
  } else video?.pause();
}

function blankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const made = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  const pen = canvas.getContext("2d");
  made.srcObject = canvas.captureStream();
  made.onplay = () => pen.fillRect(0, 0, 2, 2); // a stream has no picture until something is drawn
  made.style.cssText = "position: fixed; top: 0; left: 0; pointer-events: none";
  made.setAttribute("aria-hidden", true);
  return document.body.appendChild(made);
}
