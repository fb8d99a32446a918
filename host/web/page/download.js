// Fetching the engine and the game.

/** @param {string} name @param {HTMLProgressElement} progress counts the bytes */
export async function download(name, progress) {
    const response = await fetch(name, {cache: "no-cache"});
    if (!response.ok || !response.body)
        throw new Error(`${name}: ${response.status} ${response.statusText}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let chunk; (chunk = (await reader.read()).value);) {
        chunks.push(chunk);
        progress.value += chunk.length;
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/**
 * Each entry is a name, a zero, a size and the bytes.
 * @param {Uint8Array} pack @returns {Files}
 */
export function unpack(pack) {
    const files = new Map();
    for (let at = 0; at < pack.length;) {
        const end = pack.indexOf(0, at);
        const name = new TextDecoder().decode(pack.subarray(at, end));
        const size = end < 0 ? Infinity : new DataView(pack.buffer).getUint32(end + 1, true);
        at = end + 5 + size;
        if (at > pack.length)
            throw new Error("game.pack is cut short");
        files.set(`/turnwise/${name}`, pack.subarray(end + 5, at));
    }
    return files;
}
