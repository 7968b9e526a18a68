import { Refusal } from "../../net/session.js";
import { texts } from "../../texts.js";
import { button, every, h, setText } from "../dom.js";
import { clockTime, explain, secondsLeft } from "../format.js";
import { announce } from "../parts/notices.js";
import { pinPad } from "./pin-pad.js";

/** @import { App } from "../../app.js" */

const TICK_MS = 250;
const words = texts.groups.pin;

/**
 * Asks for the PIN that goes with a name, and signs in.
 * @param {App} app @param {Wire.Group} group @param {string} name @param {() => void} back
 * @param {AbortSignal} lifetime
 */
export function pinStep(app, group, name, back, lifetime) {
  // It is no live region, or a screen reader would read every second of a wait.
  const message = h("p", { class: "pin-message" }, words.ask);
  /** @type {number | undefined} The pad stays open meanwhile, as a new PIN works at once. */
  let waitEnds;

  /** @param {string} text */
  function say(text, isProblem = false) {
    setText(message, text);
    message.classList.toggle("refused", isProblem);
    announce(text);
  }

  const timeLeft = () => secondsLeft(app.session.clock.until(waitEnds ?? null));
  const waitText = () => words.wait(clockTime(1000 * timeLeft()));

  /** @param {string} pin */
  async function submit(pin) {
    waitEnds = undefined;
    say(words.checking);
    try {
      await app.signInWith({ group: group.code, name, pin });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      waitEnds = error.retryAt;
      const isWrong = ["bad_pin", "bad_name"].includes(error.code);
      if (waitEnds) say(waitText(), true);
      else if (isWrong) say(group.names ? words.wrong : words.wrongOrName, true);
      else say(explain(error), true);
    }
  }

  every(TICK_MS, lifetime, () => {
    if (!waitEnds) return;
    if (timeLeft()) return setText(message, waitText());
    waitEnds = undefined;
    say(words.waited);
  });
  return h(
    "div",
    { class: "pin-step" },
    h(
      "div",
      { class: "asking" },
      h("h1", {}, texts.groups.hello(name)),
      message,
      button("button", back, group.names ? words.notMe : words.otherName),
    ),
    pinPad(submit, lifetime),
  );
}
