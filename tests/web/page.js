// Stands in for a page, under node: it keeps the files, watches a worker that has the engine, and
// starts another after a fault. Each line of input is a call, as JSON, and gets a line of output:
//   ["open", ARGS, SUBCOMMAND], ["addMod", PATH_ON_DISK], ["reload"], or any other of Engine's
//   ["put", PATH_ON_DISK, PATH]  before "open", for a file or a folder
//   ["get", PATH, PATH_ON_DISK]  of a file that the page has been given to keep
"use strict";
const fs = require("fs");
const path = require("path");
const readline = require("readline");
const { Worker, isMainThread, parentPort, workerData } = require("worker_threads");

async function work({ runtime, files }) {
    const engine = await require(path.resolve(runtime, "turnwise.js"))({
        files,
        wasmBinary: fs.readFileSync(path.join(runtime, "turnwise.wasm")),
        onNote: (note, blames) => parentPort.postMessage({ note, blames }),
        print: (line) => fs.writeSync(2, `${line}\n`),
        printErr: (line) => fs.writeSync(2, `${line}\n`),
        quit: (status, error) => { throw error; },
    });
    parentPort.on("message", ([call, ...args]) => {
        try {
            const answer = engine[call](...args);
            parentPort.postMessage({ answer, changes: engine.takeChanges() });
        } catch (error) {
            fs.writeSync(2, `${error.stack ?? error}\n`);
            parentPort.postMessage({ died: true });
        }
    });
}

const bytesOf = (file) => new Uint8Array(fs.readFileSync(file));

class Page {
    constructor(runtime, hangMs) {
        Object.assign(this, { runtime, hangMs, files: new Map() });
        this.put(path.join(runtime, "plugins"), "/turnwise/plugins");
    }

    put(from, to) {
        if (!fs.statSync(from).isDirectory()) this.files.set(to, bytesOf(from));
        else for (const name of fs.readdirSync(from)) this.put(`${from}/${name}`, `${to}/${name}`);
    }

    get(from, to) {
        fs.writeFileSync(to, this.files.get(from).bytes);
    }

    // Gives the answer, or else sets `fault`. A busy machine may be slow, so time counts only in a
    // plugin that would be blamed, or once it is ten times over.
    ask(call) {
        return new Promise((resolve) => {
            let timer;
            const finish = (answer, fault) => {
                clearTimeout(timer);
                this.worker.removeAllListeners("message");
                this.fault = fault;
                resolve(answer);
            };
            const watch = (blames) => {
                clearTimeout(timer);
                timer = setTimeout(() => finish(null, { note: this.note, hung: true }),
                                   this.hangMs * (blames ? 1 : 10));
            };
            this.worker.on("message", ({ note, blames, died, answer, changes }) => {
                this.note = note ?? this.note;
                if (note) return watch(blames);
                if (died) return finish(null, { note: this.note, hung: false });
                for (const [name, file] of changes)
                    file ? this.files.set(name, file) : this.files.delete(name);
                finish(answer);
            });
            this.worker.postMessage(call);
        });
    }

    async open(args, subcommand = "play") {
        this.opening = [args, subcommand];
        for (;;) {
            await this.worker?.terminate();
            const { runtime, files } = this;
            this.worker = new Worker(__filename, { workerData: { runtime, files } });
            const answer = await this.ask(["open", args, this.fault, subcommand]);
            if (!this.fault) return answer;
        }
    }

    reload() {
        for (const name of this.files.keys()) if (name.startsWith("/tmp/")) this.files.delete(name);
        return this.open(...this.opening);
    }

    async call(name, ...args) {
        if (["put", "get", "open", "reload"].includes(name)) return this[name](...args);
        if (name === "addMod") args = [path.basename(args[0]), bytesOf(args[0])];
        for (;;) {
            const answer = await this.ask([name, ...args]);
            if (!this.fault) return answer;
            const opened = await this.open(...this.opening);
            if (!opened.ok || name !== "run") return opened;
        }
    }
}

async function main(runtime, hangMs) {
    const page = new Page(runtime, Number(hangMs));
    for await (const line of readline.createInterface({ input: process.stdin }))
        console.log(JSON.stringify((await page.call(...JSON.parse(line))) ?? null));
    await page.worker?.terminate();
}

if (isMainThread) main(...process.argv.slice(2));
else work(workerData);
