/** Where the game is served. Other modules give paths as if that were the site's root. */

/** The address for other devices, which is not `location` when the host is on localhost. */
export const PUBLIC_URL = String(pageFact("public-url"));
/** Such as "/sudoku". It is empty at the root. */
export const BASE_PATH = new URL(PUBLIC_URL).pathname.replace(/\/$/, "");

/** What the server has put in the page under this name. @param {string} name */
export function pageFact(name) {
  return document.querySelector(`meta[name=${name}]`)?.getAttribute("content");
}

/** @param {string} path */
export const hrefOf = (path) => BASE_PATH + path;

/** Past the proxy, the server also answers without the base path. */
export function currentPath() {
  const { pathname } = location;
  const hasBase = `${pathname}/`.startsWith(`${BASE_PATH}/`);
  return (hasBase ? pathname.slice(BASE_PATH.length) : pathname) || "/";
}

/** Whether the page was opened afresh, and not by a reload, Back or Forward. */
export function cameByLink() {
  const [load] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming | undefined} */ (load)?.type === "navigate";
}
