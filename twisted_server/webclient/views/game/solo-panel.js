import { texts } from "../../texts.js";
import { button, h, setAttributes } from "../dom.js";
import { icon } from "../parts/icons.js";
import { attempt, toast } from "../parts/notices.js";
import { contactStrip } from "./contact-strip.js";
import { hintButton } from "./hint-button.js";
import { hintCard } from "./hint.js";

/** @import { GameContext } from "./context.js" */
/** @import { Board } from "./hint.js" */

const words = texts.solo;

/**
 * A solo game has this in place of the standings: pause, hints, saving, and contacts to invite.
 *  @param {GameContext} context  @param {Board[]} boards  @param {HTMLElement} boardSpace
 * @param {(isShown: boolean) => void} hintToggled
 */
export function soloPanel(context, boards, boardSpace, hintToggled) {
  const { session, moves, room, game, input, lifetime } = context;
  const togglePause = () => attempt(session.ask({ type: game.paused ? "resume" : "pause" }));

  async function saveGame() {
    if (!session.isOnline) return toast(words.notSaved);
    await session.ask({ type: "save_game" });
    game.unsaved = moves.unanswered > 0;
    toast(game.unsaved ? words.partlySaved(moves.unanswered) : words.saved);
  }

  const pause = button("button", togglePause, icon("pause"), words.pause);
  const askHint = hintButton(context, "button", () => words.hint);
  const tools = h(
    "div",
    { class: "solo-tools" },
    pause,
    askHint.element,
    button("button", () => attempt(saveGame()), icon("save"), words.save),
  );
  const resume = button(
    "button primary large resume",
    () => togglePause().then(boards[input.sudoku].focus),
    words.resume,
  );
  boardSpace.append(resume);
  const hint = hintCard(context, boards, hintToggled);
  const contacts = contactStrip(session, boardSpace);
  const attributes = { class: "solo-panel", "aria-label": texts.modes[room.info.mode].name };
  const element = h("section", attributes, tools, hint.element, contacts.element);

  /** @param {KeyboardEvent} event */
  function onKeyDown({ key, ctrlKey, metaKey, altKey, repeat }) {
    if (ctrlKey || metaKey || altKey || repeat || document.querySelector("dialog")) return;
    if (key.toLowerCase() === "p") void togglePause();
  }

  document.addEventListener("keydown", onKeyDown, { signal: lifetime });
  return {
    element,
    update() {
      setAttributes(pause, { "aria-pressed": game.paused });
      resume.hidden = !game.paused;
      askHint.update();
      hint.update();
      contacts.update();
      setAttributes(element, { "data-contacts": !contacts.element.hidden });
    },
  };
}
