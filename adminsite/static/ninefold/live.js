// Keeps the part of a page that is marked data-live fresh, and leaves the rest as it is.
const PERIOD_MS = 1000;

let pressing = false;
addEventListener("pointerdown", () => (pressing = true));
for (const release of ["pointerup", "pointercancel"]) {
  addEventListener(release, () => (pressing = false));
}

async function freshPanel() {
  const response = await fetch(location.href, { redirect: "error" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return page.querySelector(".panel");
}

function replace(panel, fresh) {
  const { name, value } = panel.contains(document.activeElement) ? document.activeElement : {};
  panel.replaceWith(fresh);
  [...fresh.querySelectorAll("button")].find((b) => b.name === name && b.value === value)?.focus();
}

async function refresh() {
  const panel = document.querySelector(".panel[data-live]");
  if (!panel) return;
  if (!document.hidden) {
    const fresh = await freshPanel().catch(() => null);
    panel.classList.toggle("stale", !fresh);
    // A button that is replaced between press and release would lose its click.
    if (fresh && !pressing) replace(panel, fresh);
  }
  setTimeout(refresh, PERIOD_MS);
}

setTimeout(refresh, PERIOD_MS);
