// The page: it loads the game, steps it in a worker, and shows each frame once that is saved.
import {askForText, element, offerDownload, part, setIcon, setWords, showFiles, showSaving,
        showStopped, tell, words} from "./controls.js";
import {download, unpack} from "./download.js";
import {listenToFingers, listenToKeys, listenToMouse, listenToPads} from "./input.js";
import {Speaker} from "./speaker.js";
import {OpenElsewhere, Storage} from "./storage.js";
import {Supervisor} from "./supervisor.js";

const FRAME_MS = 16;
const LARGEST_SEED = 2n ** 64n - 1n;
/** In the engine's paths, where they would mean nothing to a player. */
const FOLDERS = /\/(home|tmp|turnwise)\/(\S*\/)?/g;
const {game = "", id, name: gameName} = document.body.dataset;
const canvas = element("canvas", HTMLCanvasElement);
const screen = /** @type {ImageBitmapRenderingContext} */ (canvas.getContext("bitmaprenderer"));
const storage = new Storage(`turnwise:${id}`);
const speaker = new Speaker();
/** @type {GameEvent[]} */
const events = [];
/** What the worker was last told of the window. */
let told = "";
let scrolling = {x: 0, y: 0, w: 0, h: 0};
let byTouch = false;
let saving = "saved";
let isOpenElsewhere = false;
/** Ends the wait for the next step. */
let wake = () => {};

/**
 * Of a run of movements, only the last counts.
 * @param {GameEvent} event
 */
function send(event) {
    const last = events[events.length - 1];
    if (last && last.sort === event.sort && ["point", "drag"].includes(event.sort))
        events.pop();
    if (last && last.sort === "pan" && event.sort === "pan")
        [last.x, last.y] = [Number(last.x) + Number(event.x), Number(last.y) + Number(event.y)];
    else
        events.push(event);
    wake();
}

/** @param {boolean} isNewWorker @returns {[GameEvent[]]} */
function takeEvents(isNewWorker) {
    const {width, height} = part("stage").getBoundingClientRect();
    const [x, y] = [width, height].map((side) => Math.round(side * devicePixelRatio) || 1);
    const isFull = Number(!!document.fullscreenElement);
    /** @type {GameEvent[]} */
    const facts = [{sort: "size", x, y, code: Math.round(1000 * devicePixelRatio)},
                   {sort: "fullscreen", code: document.fullscreenEnabled ? isFull : -1},
                   {sort: "touch", code: Number(matchMedia("(pointer: coarse)").matches)}];
    const isNews = isNewWorker || told !== JSON.stringify(facts);
    told = JSON.stringify(facts);
    return [[...isNews ? facts : [], ...events.splice(0)]];
}

/** @param {boolean} wanted */
function setFullscreen(wanted) {
    if (wanted !== !!document.fullscreenElement)
        (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen())
            .catch(console.warn);
}

/** @param {{label: string, text: string}} entry */
async function typeByTouch({label, text}) {
    byTouch = false;
    const wanted = await askForText(label, text);
    if (wanted !== null) {
        [...text].forEach(() => send({sort: "key", name: "backspace"}));
        [...wanted].forEach((letter) => send({sort: "key", code: letter.codePointAt(0)}));
    }
    send({sort: "key", name: wanted === null ? "escape" : "return"});
}

/** @param {Frame} frame */
function show(frame) {
    const {picture} = frame;
    if (frame.error !== undefined)
        throw new Error(frame.error);
    if (picture) {
        // One of its pixels to one of the display's.
        canvas.style.width = `${picture.width / devicePixelRatio}px`;
        canvas.style.height = `${picture.height / devicePixelRatio}px`;
        if (canvas.width !== picture.width || canvas.height !== picture.height)
            Object.assign(canvas, {width: picture.width, height: picture.height});
        screen.transferFromImageBitmap(picture);
    }
    for (const [name, colour] of Object.entries(frame.colours))
        document.documentElement.style.setProperty(`--${name}`, colour);
    if (frame.words.language)
        setWords(frame.words);
    if (frame.icon)
        setIcon(frame.icon);
    if (frame.fullscreen !== undefined)
        setFullscreen(frame.fullscreen);
    if (frame.typing && byTouch)
        typeByTouch(frame.typing);
    scrolling = frame.scrolling || scrolling;
    showSaving(saving);
    speaker.play(frame);
}

/** @param {Changes} changes */
async function commit(changes) {
    const own = [...changes].filter(([path]) => path.startsWith("/home/"));
    if (isOpenElsewhere)
        throw new OpenElsewhere();
    if (own.length)
        saving = await storage.commit(own);
}

async function load() {
    const progress = element("progress", HTMLProgressElement);
    const [wasm, pack] = await Promise.all(
        [download("turnwise.wasm", progress), download("game.pack", progress)]);
    // The newest tab takes the game over. Should two still both write, the storage refuses one.
    const tabs = new BroadcastChannel(storage.name);
    tabs.postMessage(null);
    tabs.onmessage = () => isOpenElsewhere = !!storage.database;
    const files = new Map([...unpack(pack), ...await storage.read()]);
    const seed = new URLSearchParams(location.search).get("seed");
    if (seed && (!/^\d+$/.test(seed) || BigInt(seed) > LARGEST_SEED))
        throw new Error(`?seed= takes a whole number from 0 to ${LARGEST_SEED}, as in ?seed=7`);
    const args = [game, ...seed ? ["--seed", seed] : []];
    const languages = navigator.languages.join(":").replace(/-/g, "_");
    return new Supervisor({wasm, files, args, languages}, commit);
}

/**
 * Returns why the file is refused, or null.
 * @param {Supervisor} engine @param {File} file
 */
async function bringFile(engine, file) {
    if (/\.(so|c)$/.test(file.name))
        return words.unbuilt;
    const bytes = new Uint8Array(await file.arrayBuffer());
    const isMod = /\.(lua|wasm|ini)$/.test(file.name);
    const {ok, error = ""} = isMod ? await engine.call("addMod", () => [file.name, bytes])
                                   : await engine.call("bringSave", () => [bytes]);
    if (ok && isMod)
        tell(`${file.name}\n${words.added}`, true);
    // The engine leaves out the subject where that is the file.
    return ok ? null : error.replace(FOLDERS, "").replace(/^(is|was|has|cannot) /, "It $&");
}

/**
 * A mod may need another that comes with it, so the refused are tried again once any is taken.
 * @param {Supervisor} engine @param {Iterable<File> | null} given
 */
async function bring(engine, given) {
    const files = [...given || []];
    const refusals = new Map();
    for (const file of files) {
        const why = await bringFile(engine, file);
        if (why !== null)
            refusals.set(file, `${file.name}\n${words.refused}\n${why}`);
    }
    if (refusals.size && refusals.size < files.length)
        await bring(engine, refusals.keys());
    else if (refusals.size)
        tell([...refusals.values()].join("\n\n"), false);
}

/** @param {Supervisor} engine */
function listen(engine) {
    const picker = element("picker", HTMLInputElement);
    const playersFiles = () => engine.call("playersFiles", () => []);
    listenToKeys(send);
    listenToMouse(canvas, send);
    listenToFingers(canvas, send, () => scrolling);
    listenToPads(send);
    canvas.addEventListener("pointerdown", (event) => byTouch = event.pointerType === "touch");
    addEventListener("resize", () => wake());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
        event.preventDefault();
        bring(engine, event.dataTransfer && event.dataTransfer.files);
    });
    picker.onchange = () => bring(engine, picker.files).finally(() => picker.value = "");
    part("open").onclick = () => picker.click();
    part("download").onclick = async () =>
        offerDownload(`${gameName}.save`, (await playersFiles()).save);
    part("show-files").onclick = async () =>
        showFiles((await playersFiles()).mods, (name) => engine.call("removeMod", () => [name]));
    part("back").onclick = () => send({sort: "key", name: "escape"});
    part("fullscreen").hidden = !document.fullscreenEnabled;
    part("fullscreen").onclick = () => setFullscreen(!document.fullscreenElement);
    part("bar").onclick = () => canvas.focus();
    for (const message of [part("message"), part("unsaved")])
        message.onclick = () => message.hidden = true;
}

/**
 * Shows one frame, and returns how long the next may wait.
 * @param {Supervisor} engine
 */
async function step(engine) {
    if (isOpenElsewhere)
        throw new OpenElsewhere();
    const frame = await engine.call("step", takeEvents);
    show(frame);
    return frame.waitMs;
}

/**
 * A page that is out of sight gets no frames, so its game rests.
 * @param {Supervisor} engine
 */
async function play(engine) {
    for (let waitMs = 0; ; waitMs = await step(engine))
        await new Promise((resolve) => {
            const isIdle = waitMs > FRAME_MS && !events.length && !document.hidden;
            wake = () => isIdle && resolve(null);
            if (isIdle)
                setTimeout(resolve, waitMs);
            else
                requestAnimationFrame(resolve);
        });
}

/**
 * Returns what the player is told.
 * @param {unknown} error
 */
function stop(error) {
    const text = error instanceof OpenElsewhere
        ? words.elsewhere || "This game is now open in another tab."
        : `${words.failed}\n${error instanceof Error ? error.message : error}`;
    const music = {id: 0, volume: 0, fadeMs: 0, loops: false};
    speaker.play({recordings: new Map(), sounds: [], music});
    showStopped(text);
    return text;
}

async function start() {
    const engine = await load();
    await step(engine);
    part("cover").hidden = true;
    canvas.focus({preventScroll: true});
    listen(engine);
    play(engine).catch(stop);
    return engine;
}

part("reload").onclick = () => location.reload();
const started = start();
export const ready = started.then(() => {});
ready.catch(stop);

/** @param {string} line @returns {Promise<Answer>} */
export async function run(line) {
    try {
        const answer = await (await started).call("run", () => [String(line)]);
        if (saving !== "saved")
            answer.notices = [...answer.notices || [], words[saving]];
        wake();
        return answer;
    } catch (error) {
        return {ok: false, error: stop(error)};
    }
}
