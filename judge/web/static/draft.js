// The draft lives on the server. The browser holds a copy only of changes that are not there yet.
import { askJson } from "./api.js";
import { beforeLeaving } from "./site.js";

const SAVE_AFTER_MS = 600;
const RETRY_AFTER_MS = 5000;
const MAX_KEPT_ALIVE = 15_000; // Characters that a request can still send as its page closes.

export class Draft {
  /** `tell` shows a message with some [label, action] choices, or with no message hides it. */
  constructor(editor, url, key, { version, source }, tell) {
    Object.assign(this, { editor, url, key, version, tell, saved: source ?? editor.starter });
    const typedEarly = editor.value !== editor.starter;
    const [unsent, base] = this.stored((store) => [store.getItem(key), store.getItem(`${key}/base`)]) ?? [];
    if (!typedEarly) editor.begin(this.saved);
    editor.onChange(() => this.changed());
    if (typedEarly && source !== null) this.offer({ version, source });
    else if (typedEarly) this.changed();
    else if (unsent != null && unsent !== this.saved) this.recover(unsent, Number(base));
    addEventListener("focus", () => this.refresh());
    document.addEventListener("visibilitychange", () => (document.hidden ? this.save() : this.refresh()));
    addEventListener("pagehide", () => this.save());
    addEventListener("beforeunload", (event) => this.isOnlyHere && this.isDirty && event.preventDefault());
    beforeLeaving.push(async () => {
      await this.save();
      this.hasLeft = !this.isDirty || confirm("Your latest changes are not saved. Sign out even so?");
      return this.hasLeft;
    });
  }

  get isDirty() {
    return !this.hasLeft && this.editor.value !== this.saved;
  }

  stored(use) {
    try {
      return use(localStorage);
    } catch {
      return undefined;
    }
  }

  recover(unsent, base) {
    if (base === this.version) return this.editor.replace(unsent);
    this.tell("This is your latest draft. This browser also has changes to an older one.", [
      ["Use those changes", () => this.editor.replace(unsent)],
      ["Discard them", () => this.forget()],
    ]);
  }

  changed() {
    if (this.hasLeft) return;
    this.isOnlyHere = !this.stored((store) => {
      store.setItem(this.key, this.editor.value);
      store.setItem(`${this.key}/base`, this.version);
      return true;
    });
    if (this.isOnlyHere && !this.hasToldOfStorage) {
      this.hasToldOfStorage = true;
      this.tell("This browser's storage is full, so your draft is kept only while the judge can be reached.");
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), SAVE_AFTER_MS);
  }

  forget() {
    this.stored((store) => [this.key, `${this.key}/base`].forEach((key) => store.removeItem(key)));
  }

  save() {
    this.saving = this.isSending ? this.saving.then(() => this.send()) : this.send();
    return this.saving;
  }

  async send() {
    if (!this.isDirty || this.isContested) return;
    const source = this.editor.value;
    this.isSending = true;
    try {
      const keepalive = source.length < MAX_KEPT_ALIVE;
      const stored = await askJson(this.url, { source, version: String(this.version) }, { keepalive });
      if (stored.source !== source) return this.offer(stored);
      [this.version, this.saved] = [stored.version, source];
      if (this.isDirty) this.changed();
      else this.forget();
      if (this.hasFailed) this.tell("");
      this.hasFailed = false;
    } catch (error) {
      this.hasFailed = true;
      this.tell(`Your draft is not saved. ${error.message}`);
      if (error.status === 401) this.forget(); // They have signed out, so leave nothing here.
      else if (error.status !== 413) this.timer = setTimeout(() => this.save(), RETRY_AFTER_MS);
    } finally {
      this.isSending = false;
    }
  }

  offer(theirs) {
    this.isContested = true;
    const settle = (source) => () => {
      Object.assign(this, { isContested: false, version: theirs.version, saved: theirs.source });
      this.editor.replace(source ?? this.editor.value);
      this.changed();
    };
    this.tell("Your draft has changed in another tab or on another device. What is here is not saved.", [
      ["Load the other version", settle(theirs.source)],
      ["Keep this one", settle()],
    ]);
  }

  async refresh() {
    const stored = await askJson(this.url).catch(() => null);
    if (!stored || stored.version <= this.version || this.isDirty) return;
    [this.version, this.saved] = [stored.version, stored.source];
    this.editor.replace(stored.source);
  }
}
