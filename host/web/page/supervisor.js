// Calling the engine in its worker. When that traps or hangs, another goes on from the last files.

const TICK_MS = 250;
/**
 * How long a plugin may be silent, and how long the engine, which may only be on a slow machine.
 * They are counted in ticks, so that a machine that has slept does not seem to have hung.
 */
const PLUGINS_TICKS = 12, ENGINES_TICKS = 40;
/** The engine gives up sooner, unless it is the worker's own script that fails. */
const MOST_TRIES = 8;

export class Supervisor {
    /**
     * @param {Start} start its files are kept up to date
     * @param {(changes: Changes) => Promise<void>} commit is awaited before a call is answered
     */
    constructor(start, commit) {
        this.start = start;
        this.commit = commit;
        /** @type {Worker | null} */
        this.worker = null;
        /** @type {Fault | undefined} */
        this.fault = undefined;
        this.note = new Uint8Array();
        /**
         * The last call in line. Once one has failed, so do all.
         * @type {Promise<unknown>}
         */
        this.last = Promise.resolve();
    }

    /**
     * @template {keyof Calls} Name
     * @param {Name} name
     * @param {(isNewWorker: boolean) => Parameters<Calls[Name]>} values asked for at each try
     * @returns {Promise<Result<Name>>}
     */
    call(name, values) {
        const done = this.last.then(async () => {
            for (let tries = 1; ; tries++) {
                const isNewWorker = !this.worker;
                const opened = isNewWorker ? await this.open() : {result: null};
                const reply = "thrown" in opened ? opened
                    : await this.ask(name, values(isNewWorker));
                if ("result" in reply)
                    return reply.result;
                console.warn(reply.thrown);
                if (tries === MOST_TRIES)
                    throw new Error(reply.thrown);
            }
        });
        this.last = done;
        return /** @type {Promise<Result<Name>>} */ (done);
    }

    async open() {
        this.worker = new Worker("worker.js");
        const reply = await this.ask("open", [this.start, this.fault]);
        const answer = "result" in reply && /** @type {Answer} */ (reply.result);
        if (answer && !answer.ok)
            throw new Error(answer.error);
        return reply;
    }

    /** @param {keyof Calls} name @param {unknown[]} values */
    async ask(name, values) {
        const worker = /** @type {Worker} */ (this.worker);
        let hung = false;
        let ticks = name === "open" ? Infinity : ENGINES_TICKS; // its script may come slowly
        let watchdog = 0;
        /** @type {Reply} */
        const reply = await new Promise((resolve) => {
            watchdog = setInterval(() => {
                hung = --ticks < 0;
                if (hung)
                    resolve({thrown: "a plugin has hung"});
            }, TICK_MS);
            worker.onerror = ({message}) => resolve({thrown: message || "worker.js did not load"});
            /** @param {MessageEvent<WorkerMessage>} message */
            worker.onmessage = ({data}) => {
                if (!("note" in data))
                    return resolve(data);
                this.note = data.note || this.note;
                ticks = data.namesPlugin ? PLUGINS_TICKS : ENGINES_TICKS;
            };
            worker.postMessage({name, values});
        });
        clearInterval(watchdog);
        if ("thrown" in reply) {
            worker.terminate();
            this.worker = null;
            this.fault = {note: this.note, hung};
        } else if (reply.changes.size) {
            const {files} = this.start;
            reply.changes.forEach(
                (file, path) => file ? files.set(path, file) : files.delete(path));
            await this.commit(reply.changes);
        }
        return reply;
    }
}
