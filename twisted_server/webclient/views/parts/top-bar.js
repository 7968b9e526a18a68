import { stakeIn } from "../../model/stake.js";
import { Remembered } from "../../net/memory.js";
import { texts } from "../../texts.js";
import { button, h, setAttributes, setText } from "../dom.js";
import { newWithContacts } from "../social/inviting.js";
import { askToLeave } from "../social/leaving.js";
import { showHelp } from "./help.js";
import { icon } from "./icons.js";
import { attempt } from "./notices.js";

/** @import { App } from "../../app.js" */
/** @import { Session } from "../../net/session.js" */

/** The way out, the state of the connection, help and the theme. @param {App} app */
export function topBar(app) {
  const { session } = app;
  const words = texts.connection;
  const logo = h("img", { src: new URL("../../icon.svg", import.meta.url).href, alt: "" });
  const brand = h("span", { class: "brand" }, logo, texts.brand);
  const leave = button("leave", () => attempt(leaveRoom(app)), icon("back"), texts.bar.leave);
  const where = h("span", { class: "where" });
  const state = h("span");
  const connection = h("span", { class: "connection", role: "status" }, state);
  const help = button("icon-button", showHelp, icon("help"));
  setAttributes(help, { "aria-label": texts.bar.help });
  const invite = button("icon-button", () => newWithContacts(session), icon("contacts"));
  setAttributes(invite, {
    "aria-label": texts.invitations.create,
    title: texts.invitations.create,
  });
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
      invite,
      help,
      themeSwitch(),
      banner,
    ),
    update() {
      const { room, databaseAway, limitMet } = session;
      const status = databaseAway || limitMet ? "waiting" : session.status;
      brand.hidden = app.route.page === "room";
      leave.hidden = !brand.hidden;
      invite.hidden = leave.hidden || !room || status !== "online";
      setText(where, room && app.route.page === "room" ? room.code : "");
      setAttributes(connection, {
        "data-status": status,
        hidden: status === "idle" && !session.trouble,
      });
      setText(state, words.status[status]);
      setText(trouble, hindrance(session));
      banner.hidden = !trouble.textContent;
    },
  };
}

/** @param {Session} session */
function hindrance({ room, status, databaseAway, limitMet }) {
  const words = texts.connection;
  const isPlaying = room?.game && room.amSeated;
  if (databaseAway) return words.databaseAway;
  if (limitMet)
    return `${words.limits[limitMet]} ${isPlaying ? words.keepPlaying : words.retrying}`;
  if (status !== "reconnecting") return "";
  return isPlaying ? words.lostInGame : words.lost;
}

/** @param {App} app */
async function leaveRoom(app) {
  const { session } = app;
  const stake = stakeIn(session.room);
  const leaving = await askToLeave(stake, "leave");
  if (!leaving) return;
  if (stake === "unsaved" && session.isOnline)
    await session.ask({ type: "leave_room", ...leaving });
  app.go("/");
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
