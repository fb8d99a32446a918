// Keys, the mouse, fingers and controllers, as the events that host/view/web/window.c takes.

/** @typedef {(event: GameEvent) => void} Send */

/** @type {Record<string, string>} */
const RENAMED_KEYS = {ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
                      Enter: "return"};
/** F5, F11 and F12 stay the browser's. */
const NAMED_KEYS = /^(Tab|Escape|Backspace|Delete|Insert|Home|End|Page(Up|Down)|F[1-46-9]|F10)$/;
const FIRST_NON_LATIN = 0x370;
const HOLD_MS = 400;
/** In CSS pixels: how far a tap may slip, and how far a finger or a wheel goes for one notch. */
const SLIP = 10, NOTCH = 50;
const PINCH_RATIO = 1.3;

/** @param {KeyboardEvent} press @returns {GameEvent | null} */
function keyEvent(press) {
    const typed = [...press.key].length === 1 ? Number(press.key.codePointAt(0)) : 0;
    const held = press.getModifierState("AltGraph") ? []
        : [press.ctrlKey, press.altKey, press.metaKey];
    const common = {modifiers: held.reduce((sum, down, i) => sum | Number(down) << i, 0),
                    repeated: press.repeat, code: typed};
    const [, row, label] = /^(Key|Digit|Numpad)(.|Decimal)$/.exec(press.code) || [];
    if (row === "Numpad")
        return {sort: "keypad", ...common, x: (label === "Decimal" ? "." : label).charCodeAt(0)};
    // In another alphabet a key stands in for the letter that a US keyboard has there.
    const standsIn = row === "Key" ? typed >= FIRST_NON_LATIN
        : row === "Digit" && !press.shiftKey && press.key !== label;
    if (typed)
        return {sort: "key", ...common, x: standsIn ? label.toLowerCase().charCodeAt(0) : 0};
    const name = NAMED_KEYS.test(press.key) ? press.key.toLowerCase() : RENAMED_KEYS[press.key];
    return name ? {sort: "key", ...common, name} : null;
}

/**
 * Shift and Tab leave the game for the page's buttons.
 * @param {Send} send
 */
export function listenToKeys(send) {
    addEventListener("keydown", (press) => {
        const event = keyEvent(press);
        const isForPage = press.target instanceof Element && press.target.closest("dialog, button");
        if (!event || isForPage || (press.key === "Tab" && press.shiftKey))
            return;
        if (!event.modifiers)
            press.preventDefault();
        send(event);
    });
}

/** @param {HTMLCanvasElement} canvas @param {MouseEvent} event */
function placeOf(canvas, event) {
    const {left, top} = canvas.getBoundingClientRect();
    return {x: Math.floor((event.clientX - left) * devicePixelRatio),
            y: Math.floor((event.clientY - top) * devicePixelRatio)};
}

/** @param {HTMLCanvasElement} canvas @param {Send} send */
export function listenToMouse(canvas, send) {
    let turned = 0;
    canvas.addEventListener("pointerdown", (event) => {
        const name = ["click", "middle-click", "right-click"][event.button];
        if (event.pointerType !== "touch" && name)
            send({sort: "press", name, ...placeOf(canvas, event)});
    });
    canvas.addEventListener("pointermove", (event) => {
        if (event.pointerType !== "touch")
            send({sort: event.buttons & 1 ? "drag" : "point", ...placeOf(canvas, event)});
    });
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        turned += event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : NOTCH);
        if (Math.abs(turned) < NOTCH)
            return;
        const name = turned < 0 ? "wheel-up" : "wheel-down";
        send({sort: "press", name, ...placeOf(canvas, event)});
        turned = 0;
    }, {passive: false});
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * A tap clicks. A finger that rests points, as a mouse does by hovering. One that slides moves the
 * board, a list or a slider, and two pinch to zoom.
 * @param {HTMLCanvasElement} canvas @param {Send} send @param {() => Box} scrolling
 */
export function listenToFingers(canvas, send, scrolling) {
    /** @type {Map<number, {x: number, y: number}>} */
    const fingers = new Map();
    /** @type {"tap" | "point" | "drag" | "pan" | "scroll" | "pinch"} */
    let gesture = "tap";
    let start = {x: 0, y: 0};
    /** Where the finger was, or how far apart the two were, at the last notch. */
    let mark = 0;
    let holding = 0;
    const spread = () => {
        const [a, b] = fingers.values();
        return Math.hypot(a.x - b.x, a.y - b.y);
    };
    /** @type {(isUp: boolean, now: number) => void} */
    const notch = (isUp, now) => {
        send({sort: "press", name: isUp ? "wheel-up" : "wheel-down", ...start});
        mark = now;
    };
    canvas.addEventListener("pointerdown", (event) => {
        if (event.pointerType !== "touch")
            return;
        const place = placeOf(canvas, event);
        fingers.set(event.pointerId, place);
        clearTimeout(holding);
        if (fingers.size > 1) {
            [gesture, mark] = ["pinch", spread()];
            return;
        }
        [gesture, start, mark] = ["tap", place, place.y];
        holding = setTimeout(() => send({sort: gesture = "point", ...start}), HOLD_MS);
    });
    canvas.addEventListener("pointermove", (event) => {
        const last = fingers.get(event.pointerId);
        if (!last)
            return;
        const place = placeOf(canvas, event);
        const [across, down] = [Math.abs(place.x - start.x), Math.abs(place.y - start.y)];
        fingers.set(event.pointerId, place);
        if (gesture === "tap" && Math.hypot(across, down) > SLIP * devicePixelRatio) {
            const {x, y, w, h} = scrolling();
            const within = start.x >= x && start.y >= y && start.x < x + w && start.y < y + h;
            gesture = !within ? "pan" : down > across ? "scroll" : "drag";
            clearTimeout(holding);
        }
        if (gesture === "point" || gesture === "drag")
            send({sort: gesture, ...place});
        else if (gesture === "pan")
            send({sort: "pan", x: place.x - last.x, y: place.y - last.y});
        else if (gesture === "scroll" && Math.abs(place.y - mark) > NOTCH * devicePixelRatio)
            notch(place.y > mark, place.y);
        else if (fingers.size > 1 && Math.max(spread() / mark, mark / spread()) > PINCH_RATIO)
            notch(spread() > mark, spread());
    });
    for (const sort of /** @type {const} */ (["pointerup", "pointercancel"]))
        canvas.addEventListener(sort, (event) => {
            if (!fingers.delete(event.pointerId))
                return;
            clearTimeout(holding);
            if (gesture === "tap" && sort === "pointerup")
                send({sort: "press", name: "click", ...start});
            if (gesture !== "point")
                send({sort: "point", x: -1, y: -1});
        });
    // Or a click would follow the tap, on whatever of the page's that has brought up.
    canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}

/**
 * Controllers are polled, but only while one is plugged in.
 * @param {Send} send
 */
export function listenToPads(send) {
    const BUTTONS = 16, AXES = 4, POLL_MS = 16;
    const STEP = 50; // in thousandths, so that a stick at rest sends nothing
    /** @type {Map<string, number>} */
    const known = new Map();
    let poller = 0;
    /** @type {(sort: "padButton" | "padAxis", x: number, code: number, y: number) => void} */
    const report = (sort, x, code, y) => {
        const control = `${sort} ${x} ${code}`;
        if (y !== (known.get(control) || 0))
            send({sort, x, code, y});
        known.set(control, y);
    };
    const poll = () => {
        const pads = [...navigator.getGamepads()];
        pads.forEach((pad, index) => {
            const {buttons, axes} = pad || {buttons: [], axes: []};
            for (let i = 0; i < BUTTONS; i++)
                report("padButton", index, i, Number(i < buttons.length && buttons[i].pressed));
            for (let i = 0; i < AXES; i++)
                report("padAxis", index, i, STEP * Math.round((axes[i] || 0) * 1000 / STEP));
        });
        clearTimeout(poller);
        if (pads.some(Boolean))
            poller = setTimeout(poll, POLL_MS);
    };
    addEventListener("gamepadconnected", poll);
}
