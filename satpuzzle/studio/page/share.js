// The dialog with the files and the links that a setter leaves with.

import { Latest, telling } from "./connection.js";
import { byId, dialog, download, element, sentence } from "./dom.js";
import { Fields } from "./fields.js";

export class Share {
  #connection;
  #dialog = dialog("share");
  #remarks;
  #serial = 0;
  #links = new Latest();
  /** A title that was typed just before a click has to reach the file. */
  #edited = /** @type {Promise<unknown>} */ (Promise.resolve());

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {(edit: Requests["edit"][0][0]) => Promise<unknown>} edit
   */
  constructor(connection, edit) {
    this.#connection = connection;
    this.#remarks = new Fields(
      byId("remarks"),
      (name, value) => (this.#edited = edit({ do: "remark", name, value })),
    );
    for (const button of byId("downloads").querySelectorAll("button")) {
      button.onclick = () => this.#download(button.value);
    }
    this.#dialog.onclose = () => this.#links.next();
  }

  open() {
    tell("");
    this.#dialog.showModal();
    this.#listLinks();
  }

  /** @param {Board} board */
  show({ serial, remarks, name }) {
    this.#serial = serial;
    this.#remarks.show([
      { name: "title", label: "Title", value: remarks.title ?? "", placeholder: name },
      { name: "author", label: "Author", value: remarks.author ?? "" },
      {
        name: "prose",
        label: "Rules for a link",
        value: remarks.prose ?? "",
        placeholder: "The usual words",
        type: "lines",
      },
    ]);
    if (this.#dialog.open) this.#listLinks();
  }

  #listLinks() {
    const parent = byId("links");
    parent.replaceChildren(element("p", { className: "soft" }, "Making the links…"));
    this.#connection.ask("links", [this.#serial], this.#links.next()).then(
      ({ links }) => {
        const made = links.filter(({ address }) => address).map(linkRow);
        const others = links.filter(({ address }) => !address);
        const causes = others.map(({ site, remark }) => element("p", {}, `${site}: ${remark}.`));
        const summary = element(
          "summary",
          {},
          `No link for ${others.map(({ site }) => site).join(", ")}`,
        );
        parent.replaceChildren(
          ...made,
          ...(others.length ? [element("details", { className: "soft" }, summary, ...causes)] : []),
        );
      },
      telling((cause) => parent.replaceChildren(sentence(cause))),
    );
  }

  async #download(/** @type {string} */ what) {
    tell("Making the file…");
    await this.#edited;
    this.#connection.ask("download", [this.#serial, what]).then(
      ({ name, data, remark }) => {
        const text = atob(data);
        download(
          name,
          new Uint8Array(text.length).map((_, n) => text.charCodeAt(n)),
        );
        tell(`${name} is in your downloads. ${remark}`);
      },
      telling((cause) => tell(sentence(cause))),
    );
  }
}

function tell(/** @type {string} */ words) {
  byId("share-status").textContent = words;
}

/** @param {Requests["links"][1]["links"][0]} link */
function linkRow({ site, address, remark }) {
  const text = element("input", {
    value: address,
    readOnly: true,
    ariaLabel: `The link to ${site}`,
  });
  text.onfocus = () => text.select();
  const copy = element("button", { ariaLabel: `Copy the link to ${site}` }, "Copy");
  copy.onclick = () =>
    navigator.clipboard.writeText(address).then(
      () => tell(`The link to ${site} is copied. ${sentence(remark ?? "")}`),
      () => text.focus(),
    );
  const link = element("a", { href: address, target: "_blank", rel: "noreferrer" }, site);
  return element("div", { className: "row" }, link, text, copy);
}
