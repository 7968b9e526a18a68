import { Remembered } from "../../net/memory.js";
import { texts } from "../../texts.js";
import { button, h, setAttributes, setText } from "../dom.js";
import { confirm } from "./dialog.js";
import { showHelp } from "./help.js";
import { icon } from "./icons.js";

/** @import { App } from "../../app.js" */

/** The way out, the state of the connection, help and the theme. @param {App} app */
export function topBar(app) {
  const { session } = app;
  const words = texts.connection;
  const logo = h("img", { src: new URL("../../icon.svg", import.meta.url).href, alt: "" });
  const brand = h("span", { class: "brand" }, logo, texts.brand);
  const leave = button("leave", () => leaveRoom(app), icon("back"), texts.bar.leave);
  const where = h("span", { class: "where" });
  const state = h("span");
  const connection = h("span", { class: "connection", role: "status" }, state);
  const help = button("icon-button", showHelp, icon("help"));
  setAttributes(help, { "aria-label": texts.bar.help });
  const trouble = h("span", { role: "alert" });
  const banner = h(
    "div",
    { class: "banner" },
    trouble,
    button("link", () => session.retryNow(), words.retry),
  );

  return {
    element: h(
      "header",
      { class: "top-bar" },
      brand,
      leave,
      where,
      connection,
      help,
      themeSwitch(),
      banner,
    ),
    update() {
      const { room, databaseAway } = session;
      const status = databaseAway ? "waiting" : session.status;
      brand.hidden = app.route.page === "room";
      leave.hidden = !brand.hidden;
      setText(where, room && app.route.page === "room" ? room.code : "");
      setAttributes(connection, {
        "data-status": status,
        hidden: status === "idle" && !session.trouble,
      });
      setText(state, words.status[status]);
      const lost = room?.game && room.amSeated ? words.lostInGame : words.lost;
      banner.hidden = !databaseAway && status !== "reconnecting";
      setText(trouble, banner.hidden ? "" : databaseAway ? words.databaseAway : lost);
    },
  };
}

/** @param {App} app */
async function leaveRoom(app) {
  const { room } = app.session;
  const { leaveTitle, leaveBody, leave } = texts.bar;
  const isPlaying = room?.game && room.amSeated && !room.me?.finished;
  if (!isPlaying || (await confirm(leaveTitle, leaveBody, leave))) app.go("/");
}

/** The theme follows the device until the player chooses the other one. */
function themeSwitch() {
  const chosen = new Remembered("localStorage", "theme", "");
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  const ofDevice = () => (prefersDark.matches ? "dark" : "light");
  const current = () => chosen.value || ofDevice();
  const element = button("icon-button", toggle, icon("moon"));

  function toggle() {
    const other = current() === "dark" ? "light" : "dark";
    chosen.value = other === ofDevice() ? "" : other;
    apply();
  }

  function apply() {
    document.documentElement.dataset.theme = current();
    setAttributes(element, { "aria-label": texts.bar.dark, "aria-pressed": current() === "dark" });
  }

  prefersDark.addEventListener("change", apply);
  apply();
  return element;
}
