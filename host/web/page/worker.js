// The worker, in which the engine runs and draws, so that no bot or mod can freeze the page.
"use strict";
importScripts("turnwise.js", "fonts.js", "painter.js");

const EVENT_SORTS = ["size", "fullscreen", "touch", "loaded", "key", "keypad", "press", "point",
                     "drag", "pan", "padButton", "padAxis"];
const decoder = new TextDecoder("utf-8", {ignoreBOM: true});
const encoder = new TextEncoder();
const painter = new Painter();
const typefaces = new Fonts();
/**
 * The sounds that the page has.
 * @type {Set<number>}
 */
const sent = new Set();
/**
 * Null until it is, and false if it cannot be.
 * @type {Map<number, ImageData | null | false>}
 */
const decoded = new Map();
/**
 * What the frame waits for. A font gives true.
 * @type {Promise<true | void>[]}
 */
const loading = [];
/** @type {GameEvent[]} */
const events = [];
/** @type {Engine} */
let engine;
let frame = blankFrame();

/** @returns {Frame} */
function blankFrame() {
    return {waitMs: 0, colours: {}, words: {}, recordings: new Map(), sounds: []};
}

/** @type {(at: number, size: number) => Uint8Array} */
const bytesAt = (at, size) => engine.HEAPU8.subarray(at, at + size);
/** @type {(at: number, count: number) => Int32Array} */
const intsAt = (at, count) => new Int32Array(engine.HEAPU8.buffer, at, count);
/** @type {(at: number) => string} */
const textAt = (at) => at ? decoder.decode(bytesAt(at, engine.HEAPU8.indexOf(0, at) - at)) : "";
/** @type {(at: number, width: number, height: number) => ImageData} */
const pixelsAt = (at, width, height) => new ImageData(
    swapRedAndBlue(new Uint8ClampedArray(bytesAt(at, 4 * width * height))), width, height);

/**
 * The calls that host/view/web/imports.h declares. A pointer is its address.
 * @type {Record<string, (...values: number[]) => number | void>}
 */
const page = {
    fill: (x, y, w, h, colour, opacity) => painter.fill({x, y, w, h}, colour, opacity),
    copy: (texture, boxes, colour, opacity, angle) =>
        painter.copy(texture, intsAt(boxes, 8), colour & WHITE, opacity, angle),
    makePicture: (pixels, width, height) =>
        painter.keep({picture: pictureOf(pixelsAt(pixels, width, height)), tinted: new Map()}),
    makeText(face, size, line, margin, extent) {
        const font = typefaces.font(face, size);
        // Isolated, it runs in the direction of its first letter.
        const text = `\u2068${textAt(line)}\u2069`;
        const box = typefaces.measure(font, text);
        const y = Math.round(box.fontBoundingBoxAscent);
        intsAt(extent, 2).set([Math.ceil(box.width) + 2 * margin, y + box.fontBoundingBoxDescent]);
        return painter.keep({font, text, x: margin, y});
    },
    freeTexture: (texture) => void painter.textures.delete(texture),
    textWidth: (face, size, text, length) => Math.ceil(
        typefaces.measure(typefaces.font(face, size), decoder.decode(bytesAt(text, length))).width),
    lineLength: (face, size, text, room, byWords) => encoder.encode(
        typefaces.firstLine(typefaces.font(face, size), textAt(text), room, !!byWords)).length,
    // Returns 0 if it cannot be decoded. The extent is left alone until it has been.
    decode(id, bytes, size, extent) {
        if (!decoded.has(id)) {
            decoded.set(id, null);
            const file = new Blob([bytesAt(bytes, size)]);
            loading.push(createImageBitmap(file, {colorSpaceConversion: "none"}).then(pixelsOf)
                .catch(() => undefined).then((pixels) => void decoded.set(id, pixels || false)));
        }
        const pixels = decoded.get(id);
        if (pixels)
            intsAt(extent, 2).set([pixels.width, pixels.height]);
        return Number(pixels !== false);
    },
    takeDecoded(id, pixels) {
        engine.HEAPU8.set(swapRedAndBlue(/** @type {ImageData} */ (decoded.get(id)).data), pixels);
        decoded.delete(id);
    },
    setFace: (face, families, bold) => typefaces.setFace(face, textAt(families), !!bold),
    addFont(name) {
        const path = textAt(name);
        const add = async () => typefaces.add(engine.FS.readFile(path));
        loading.push(add().then(() => true, () => console.warn(`the font ${path} cannot be read`)));
    },
    setIcon: (pixels, width, height) => void (frame.icon = pixelsAt(pixels, width, height)),
    setColour: (name, colour) => void (frame.colours[textAt(name)] = cssColour(colour)),
    setWord: (name, text) => void (frame.words[textAt(name)] = textAt(text)),
    photograph: (pixels, width, height) =>
        engine.HEAPU8.set(swapRedAndBlue(painter.photograph(width, height).data), pixels),
    loadSound(id, path, bytes, size) {
        if (sent.has(id))
            return;
        sent.add(id);
        try {
            frame.recordings.set(
                id, bytes ? bytesAt(bytes, size).slice() : engine.FS.readFile(textAt(path)));
        } catch (error) {
            console.warn(`the sound ${textAt(path)} cannot be read`);
        }
    },
    playSound: (id, volume) => void frame.sounds.push({id, volume}),
    playMusic: (id, volume, fadeMs, loops) =>
        void (frame.music = {id, volume, fadeMs, loops: !!loops}),
    setFullscreen: (wanted) => void (frame.fullscreen = !!wanted),
    nextEvent(at) {
        const event = events.shift();
        if (!event)
            return 0;
        const {sort, x = 0, y = 0, code = 0, modifiers = 0, repeated = false, name = ""} = event;
        if (sort === "size")
            painter.resize(x, y);
        intsAt(at, 6).set([EVENT_SORTS.indexOf(sort), x, y, code, modifiers, Number(repeated)]);
        encoder.encodeInto(`${name}\0`, bytesAt(at + 24, 16));
        return 1;
    },
    setScrolling: (x, y, w, h) => void (frame.scrolling = {x, y, w, h}),
    setTyping: (label, text) => void (frame.typing = {label: textAt(label), text: textAt(text)}),
    setError: (text) => void (frame.error = textAt(text)),
};

/** @param {Answer} answer */
function changed(answer) {
    engine.call("web_note_change");
    return answer;
}

/** @type {Calls} */
const calls = {
    async open({wasm, files, args, languages}, fault) {
        engine = await createEngine({
            wasmBinary: wasm, files, page,
            environment: {LANGUAGE: languages, TURNWISE_EXPORTED: "turnwise"},
            onNote: (note, namesPlugin) => postMessage({note, namesPlugin}),
        });
        return engine.open(args, fault);
    },
    async step(given) {
        events.push(...given);
        let waitMs = engine.call("web_frame");
        while (loading.length && frame.error === undefined) {
            const loaded = await Promise.all(loading.splice(0));
            events.push({sort: "loaded", code: Number(loaded.includes(true))});
            waitMs = engine.call("web_frame");
        }
        const done = {...frame, waitMs};
        if (painter.hasDrawn)
            done.picture = painter.canvas.transferToImageBitmap();
        painter.hasDrawn = false;
        frame = blankFrame();
        return done;
    },
    run: async (line) => changed(engine.run(line)),
    addMod: async (name, bytes) => changed(engine.addMod(name, bytes)),
    removeMod: async (name) => changed(engine.removeMod(name)),
    async bringSave(bytes) {
        engine.call("web_bring_save", bytes, bytes.length);
        const {error} = frame;
        frame.error = undefined;
        return {ok: error === undefined, error};
    },
    playersFiles: async () => ({save: engine.FS.readFile(engine.savePath()), mods: engine.mods()}),
};

/** @param {MessageEvent<{name: keyof Calls, values: unknown[]}>} message */
onmessage = async ({data: {name, values}}) => {
    // While it only waits, as for an image to be decoded, it has not hung.
    const heart = setInterval(() => postMessage({note: null}), 1000);
    try {
        const result = await Reflect.apply(calls[name], null, values);
        postMessage({result, changes: engine.takeChanges()},
                    {transfer: result.picture ? [result.picture] : []});
    } catch (error) {
        postMessage({thrown: String(error instanceof Error ? error.stack : error)});
    }
    clearInterval(heart);
};
