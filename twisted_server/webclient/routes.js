/** @typedef {{page: "home"} | {page: "link", link: string} | {page: "room" | "projector", code: string}} Route */

export const ROOM_CODE = /^[A-Za-z0-9-]{1,24}$/;

/** @param {string} path @returns {Route} */
export function routeOf(path) {
  const [, section, code, view] = path.split("/");
  if (["i", "c", "d"].includes(section) && code) return { page: "link", link: code };
  if (section !== "r" || !code) return { page: "home" };
  return { page: view === "projector" ? "projector" : "room", code };
}

/** @param {string} code */
export const roomPath = (code) => `/r/${code}`;

/**
 * The address for other devices, which is not `location` when the host is on localhost.
 *  @param {string} code
 */
export function roomLink(code) {
  const publicUrl = document.querySelector("meta[name=public-url]")?.getAttribute("content");
  return publicUrl + roomPath(code);
}
