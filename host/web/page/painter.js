// In the worker: the canvas that host/view/web/device.c draws on.
"use strict";

/**
 * @typedef {{picture: ImageBitmap, tinted: Map<number, ImageBitmap>}} Picture
 * @typedef {{font: string, text: string, x: number, y: number}} Line
 */

const WHITE = 0xffffff;
const MOST_TINTS = 32;

/** @param {number} colour */
function cssColour(colour) {
    return `#${(colour & WHITE).toString(16).padStart(6, "0")}`;
}

/**
 * Turns the engine's order of a pixel's bytes into the browser's, or back, in place.
 * @param {Uint8ClampedArray} bytes
 */
function swapRedAndBlue(bytes) {
    for (let at = 0; at < bytes.length; at += 4) {
        const first = bytes[at];
        bytes[at] = bytes[at + 2];
        bytes[at + 2] = first;
    }
    return bytes;
}

/**
 * A blank canvas, in main memory.
 * @param {number} width @param {number} height
 */
function scratchCanvas(width, height) {
    const canvas = new OffscreenCanvas(width, height);
    return {canvas, pen: canvas.getContext("2d", {willReadFrequently: true})};
}

/** @param {ImageData} pixels */
function pictureOf(pixels) {
    const {canvas, pen} = scratchCanvas(pixels.width, pixels.height);
    pen.putImageData(pixels, 0, 0);
    return canvas.transferToImageBitmap();
}

/** @param {ImageBitmap} picture */
function pixelsOf(picture) {
    const {pen} = scratchCanvas(picture.width, picture.height);
    pen.drawImage(picture, 0, 0);
    return pen.getImageData(0, 0, picture.width, picture.height);
}

/** @param {Picture} texture @param {number} colour */
function tinted(texture, colour) {
    let picture = colour === WHITE ? texture.picture : texture.tinted.get(colour);
    if (!picture) {
        const pixels = pixelsOf(texture.picture);
        const factors = [colour >> 16 & 255, colour >> 8 & 255, colour & 255, 255];
        for (let at = 0; at < pixels.data.length; at++)
            pixels.data[at] *= factors[at & 3] / 255;
        if (texture.tinted.size >= MOST_TINTS)
            texture.tinted.clear();
        texture.tinted.set(colour, picture = pictureOf(pixels));
    }
    return picture;
}

class Painter {
    constructor() {
        this.canvas = new OffscreenCanvas(1, 1);
        this.pen = this.canvas.getContext("2d", {alpha: false});
        /** @type {Map<number, Picture | Line>} */
        this.textures = new Map();
        this.lastTexture = 0;
        this.hasDrawn = false;
    }

    /** @param {number} width @param {number} height */
    resize(width, height) {
        Object.assign(this.canvas, {width, height});
        this.pen.imageSmoothingEnabled = false;
    }

    /**
     * Returns its number.
     * @param {Picture | Line} texture
     */
    keep(texture) {
        this.textures.set(++this.lastTexture, texture);
        return this.lastTexture;
    }

    /** @param {Box} box @param {number} colour @param {number} opacity */
    fill({x, y, w, h}, colour, opacity) {
        this.hasDrawn = true;
        this.pen.globalAlpha = Math.min(Math.max(opacity, 0), 1);
        this.pen.fillStyle = cssColour(colour);
        this.pen.fillRect(x, y, Math.max(w, 0), Math.max(h, 0));
    }

    /**
     * @param {number} id @param {Int32Array} boxes the piece of the texture, and its place
     * @param {number} colour @param {number} opacity @param {number} angle
     */
    copy(id, [left, top, width, height, x, y, w, h], colour, opacity, angle) {
        const {pen} = this;
        const texture = /** @type {Picture | Line} */ (this.textures.get(id));
        pen.globalAlpha = Math.min(Math.max(opacity, 0), 1);
        if ("font" in texture) {
            pen.font = texture.font;
            pen.fillStyle = cssColour(colour);
            pen.setTransform(w / width, 0, 0, h / height, x, y);
            pen.fillText(texture.text, texture.x, texture.y);
        } else if (angle) {
            pen.translate(x + w / 2, y + h / 2);
            pen.rotate(angle * Math.PI / 180);
            pen.drawImage(tinted(texture, colour), left, top, width, height, -w / 2, -h / 2, w, h);
        } else {
            pen.drawImage(tinted(texture, colour), left, top, width, height, x, y, w, h);
            return;
        }
        pen.resetTransform();
    }

    /**
     * The canvas, scaled and cropped. On a phone the board is above its middle.
     * @param {number} width @param {number} height
     */
    photograph(width, height) {
        const {pen} = scratchCanvas(width, height);
        const scale = Math.max(width / this.canvas.width, height / this.canvas.height);
        const [w, h] = [this.canvas.width * scale, this.canvas.height * scale];
        pen.imageSmoothingQuality = "high";
        pen.drawImage(this.pen.canvas, (width - w) / 2, (height - h) / 4, w, h);
        return pen.getImageData(0, 0, width, height);
    }
}
