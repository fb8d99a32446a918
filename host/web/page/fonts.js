// In the worker: the theme's fonts, and measuring text in them.
"use strict";

/**
 * The family and style that a TrueType or OpenType file gives itself. A browser does not tell.
 * @param {Uint8Array} bytes
 */
function describeFont(bytes) {
    const file = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    /** @type {Record<string, number>} */
    const tables = {};
    for (let at = 12; at < 12 + 16 * file.getUint16(4); at += 16)
        tables[String.fromCharCode(...bytes.subarray(at, at + 4))] = file.getUint32(at + 8);
    /** @type {Set<string>} */
    const families = new Set();
    for (let i = 0; i < file.getUint16(tables.name + 2); i++) {
        const [platform, , , id, length, offset] =
            [0, 1, 2, 3, 4, 5].map((field) => file.getUint16(tables.name + 6 + 12 * i + 2 * field));
        const start = tables.name + file.getUint16(tables.name + 4) + offset;
        if (platform === 3 && (id === 1 || id === 16))
            families.add(new TextDecoder("utf-16be").decode(bytes.slice(start, start + length)));
    }
    return {
        families,
        weight: tables.fvar ? "1 1000" : String(file.getUint16(tables["OS/2"] + 4)),
        style: file.getUint16(tables["OS/2"] + 62) & 1 ? "italic" : "normal",
    };
}

class Fonts {
    constructor() {
        /** @type {{families: string, bold: boolean}[]} */
        this.faces = [];
        this.ruler = new OffscreenCanvas(1, 1).getContext("2d");
    }

    /** @param {Uint8Array} bytes */
    async add(bytes) {
        const {families, weight, style} = describeFont(bytes);
        for (const family of families)
            fonts.add(await new FontFace(family, bytes, {weight, style}).load());
    }

    /** @param {number} face @param {string} names @param {boolean} bold */
    setFace(face, names, bold) {
        const families = [...names.split(","), "sans-serif"].map((name) => name.trim()).map(
            (name) => /^(serif|sans-serif|monospace)$/.test(name) ? name : JSON.stringify(name));
        this.faces[face] = {families: families.join(), bold};
    }

    /**
     * As CSS spells it.
     * @param {number} face @param {number} size
     */
    font(face, size) {
        return `${this.faces[face].bold ? "bold " : ""}${size}px ${this.faces[face].families}`;
    }

    /** @param {string} font @param {string} text */
    measure(font, text) {
        this.ruler.font = font;
        return this.ruler.measureText(text);
    }

    /**
     * As much of a text as fits, and at least one character.
     * @param {string} font @param {string} text @param {number} room @param {boolean} byWords
     * @returns {string}
     */
    firstLine(font, text, room, byWords) {
        const segmenter = new Intl.Segmenter([], {granularity: byWords ? "word" : "grapheme"});
        let line = "";
        for (const {index, isWordLike} of [...segmenter.segment(text), {index: text.length}].map(
            (each) => ({isWordLike: true, ...each}))) {
            const start = text.slice(0, index);
            const mayBreak = !byWords || index === text.length || /\s$/.test(start) ||
                (isWordLike && /[-\p{L}\p{M}、。，]$/u.test(start));
            if (!mayBreak)
                continue;
            if (Math.ceil(this.measure(font, start.trimEnd()).width) > room)
                return line || (byWords ? this.firstLine(font, text, room, false) : start);
            line = start;
        }
        return line;
    }
}
