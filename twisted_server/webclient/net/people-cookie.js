import { hrefOf, pageFact } from "../addresses.js";

/** @typedef {{name: string, token?: string, playerId?: number, membership?: Wire.Membership}} Identity */

/**
 * A copy of who uses this browser, which the server keeps in a cookie and puts in the page.
 * Safari wipes a site's storage after seven days without a visit, but spares such a cookie.
 */
export class PeopleCookie {
  /** @type {Identity[]} As the page was served with it, the current person first. */
  atLoad = JSON.parse(pageFact("people") ?? "[]");
  #sent = JSON.stringify(this.atLoad);
  #sending = Promise.resolve();

  /** What fails is sent again at the next call. @param {Identity[]} people */
  keep(people) {
    const known = people.some(({ token }) => token) ? people : [];
    const body = JSON.stringify(
      known.map(({ name, token, playerId, membership }) =>
        token ? { name, token, playerId, membership } : { name: "" },
      ),
    );
    if (body === this.#sent) return;
    this.#sent = body;
    this.#sending = this.#sending.then(async () => {
      const answer = await fetch(hrefOf("/people"), { method: "PUT", body }).catch(() => null);
      if (!answer?.ok) this.#sent = "";
    });
  }
}
