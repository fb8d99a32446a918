// Starts the page from the server's newest files. It is no module, since file:// loads none.
"use strict";
{
    const byId = (/** @type {string} */ id) =>
        /** @type {HTMLElement} */ (document.getElementById(id));

    // A reload checks only index.html with the server, and may take the rest from the cache. So
    // each file is checked first, which leaves the newest in the cache.
    const importPage = async () => {
        if (location.protocol === "file:")
            throw new Error("This game needs a web server. Upload its folder to one, or run " +
                            "`python3 -m http.server --bind 127.0.0.1` in it and open " +
                            "http://127.0.0.1:8000.");
        await Promise.all(String(byId("start").dataset.files).split(/\s+/).map(
            async (name) => (await fetch(name, {cache: "no-cache"})).blob()));
        const style = byId("style");
        const newest = style.cloneNode();
        newest.addEventListener("load", () => style.remove());
        style.after(newest);
        return import("./page.js");
    };

    const page = importPage();
    const ready = page.then((module) => module.ready);
    ready.catch(() => {}); // the cover tells of it
    page.catch((error) => {
        byId("stopped").textContent = error.message;
        byId("progress").hidden = true;
    });
    window.turnwise = {
        ready,
        run: (line) => page.then((module) => module.run(line),
                                 (error) => ({ok: false, error: error.message})),
    };
}
