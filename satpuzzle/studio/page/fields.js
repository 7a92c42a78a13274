// Settings as labelled controls. They are kept between boards, so that the focus stays.

import { element, sentence } from "./dom.js";

export class Fields {
  #parent;
  #changed;
  /** @type {Field[]} */
  #fields = [];
  /** @type {(HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement)[]} */
  #controls = [];
  #form = "";
  #unanswered = 0;

  /**
   * @param {HTMLElement} parent
   * @param {(name: string, value: string | boolean) => Promise<unknown>} changed
   */
  constructor(parent, changed) {
    this.#parent = parent;
    this.#changed = changed;
  }

  /** @param {(Field & {type?: "number" | "lines"})[]} fields */
  show(fields) {
    const old = this.#fields;
    this.#fields = fields;
    const form = JSON.stringify(
      fields.map((field) => ({ ...field, value: null, placeholder: "" })),
    );
    const isNew = form !== this.#form;
    if (isNew) {
      this.#form = form;
      this.#controls = fields.map((field) => this.#controlFor(field));
      this.#parent.replaceChildren(
        ...fields.map(({ label }, n) =>
          element("label", {}, element("span", {}, label), this.#controls[n]),
        ),
      );
    }
    // What is being typed stays, unless its value has changed underneath.
    this.#fill(
      (n) =>
        isNew ||
        this.#controls[n] !== document.activeElement ||
        (!this.#unanswered && old[n].value !== fields[n].value),
    );
  }

  /** @param {(index: number) => boolean} isWanted */
  #fill(isWanted) {
    this.#fields.forEach(({ value, placeholder }, n) => {
      const control = this.#controls[n];
      control.setAttribute("placeholder", placeholder ?? "");
      if (placeholder && control instanceof HTMLSelectElement) {
        control.nextSibling?.remove();
        control.after(element("small", {}, sentence(placeholder)));
      }
      if (isWanted(n))
        Object.assign(control, typeof value === "string" ? { value } : { checked: value });
    });
  }

  /** @param {Field & {type?: "number" | "lines"}} field */
  #controlFor({ name, value, choices, type }) {
    const isFlag = typeof value === "boolean";
    const control = choices?.length
      ? element("select", {}, ...choices.map((choice) => element("option", {}, choice)))
      : type === "lines"
        ? element("textarea", { rows: 2 })
        : element("input", { type: isFlag ? "checkbox" : (type ?? "text"), autocomplete: "off" });
    control.name = name;
    control.onchange = async () => {
      this.#unanswered++;
      await this.#changed(name, isFlag && "checked" in control ? control.checked : control.value);
      // A value that was refused must not stand beside a verdict.
      if (!--this.#unanswered) this.#fill((n) => this.#controls[n] === control);
    };
    return control;
  }
}
