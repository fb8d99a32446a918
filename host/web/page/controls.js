// The page's own words, messages and dialogs. Whatever comes from a game goes in as text.

const MESSAGE_MS = 8000;

/**
 * In the player's language, from host/web/frame.c.
 * @type {Record<string, string>}
 */
export const words = {failed: "The game could not be started."};

/**
 * @template {HTMLElement} Sort
 * @param {string} id @param {new () => Sort} sort
 */
export function element(id, sort) {
    const found = document.getElementById(id);
    if (!(found instanceof sort))
        throw new Error(`index.html has no ${id}`);
    return found;
}

/** @param {string} id */
export const part = (id) => element(id, HTMLElement);

/** @param {Record<string, string>} given */
export function setWords(given) {
    Object.assign(words, given);
    document.documentElement.lang = words.language.replace("_", "-");
    document.title = words.title;
    for (const each of document.querySelectorAll("[data-word]"))
        each.textContent = words[String(each.getAttribute("data-word"))];
    for (const each of document.querySelectorAll("[data-label]"))
        each.setAttribute("title", words[String(each.getAttribute("data-label"))]);
}

/** @param {ImageData} pixels */
export function setIcon(pixels) {
    const canvas = document.createElement("canvas");
    Object.assign(canvas, {width: pixels.width, height: pixels.height});
    /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")).putImageData(pixels, 0, 0);
    element("icon", HTMLLinkElement).href = canvas.toDataURL();
}

let hider = 0;

/**
 * Good news goes by itself, and the rest at a click.
 * @param {string} text @param {boolean} good
 */
export function tell(text, good) {
    Object.assign(part("message"), {textContent: text, hidden: false});
    clearTimeout(hider);
    if (good)
        hider = setTimeout(() => part("message").hidden = true, MESSAGE_MS);
}

/**
 * Stays until a click, or until the game is saved again.
 * @param {string} state
 */
export function showSaving(state) {
    const warning = part("unsaved");
    if (warning.dataset.word === state)
        return;
    warning.dataset.word = state;
    Object.assign(warning, {textContent: words[state], hidden: state === "saved"});
}

/** @param {string} text */
export function showStopped(text) {
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    part("stopped").textContent = text;
    part("progress").hidden = true;
    part("cover").hidden = part("reload").hidden = false;
}

/** @param {string[]} mods @param {(name: string) => void} remove */
export function showFiles(mods, remove) {
    part("mods").replaceChildren(...mods.map((name) => {
        const row = document.createElement("li");
        const button = Object.assign(document.createElement("button"), {textContent: words.remove});
        button.onclick = () => remove(name);
        row.append(name, button);
        return row;
    }));
    element("files", HTMLDialogElement).showModal();
}

/**
 * A phone shows its keyboard only for a field of the page's. Gives null if the player goes back.
 * @param {string} label @param {string} text
 * @returns {Promise<string | null>}
 */
export function askForText(label, text) {
    const dialog = element("entry", HTMLDialogElement);
    const field = element("entry-text", HTMLInputElement);
    part("entry-label").textContent = label;
    field.value = text;
    dialog.returnValue = "";
    dialog.showModal();
    field.select();
    return new Promise((resolve) => {
        dialog.onclose = () => resolve(dialog.returnValue ? field.value : null);
    });
}

/** @param {string} name @param {Uint8Array} bytes */
export function offerDownload(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], {type: "application/octet-stream"}));
    Object.assign(document.createElement("a"), {href, download: name}).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}
