// The engine in WebAssembly, as a worker sees it once it has imported turnwise.js.

/** `written` is in milliseconds since 1970. */
interface KeptFile {
    bytes: Uint8Array;
    written: number;
}

/** The object that `--json` prints. */
interface Answer {
    ok: boolean;
    value?: unknown;
    error?: string;
    messages?: string[];
    notices?: string[];
}

/** How the last worker ended: with its last note, and whether it was stopped for sending none. */
interface Fault {
    note: Uint8Array;
    hung: boolean;
}

interface EngineOptions {
    /** By absolute path: the game under /turnwise, and all that `takeChanges` has given. */
    files: Map<string, Uint8Array | KeptFile>;
    /**
     * To be passed to the page at once, which keeps the last and takes each as a sign of life.
     * `namesPlugin` tells whether a hang that follows it would be blamed on a plugin.
     */
    onNote(note: Uint8Array, namesPlugin: boolean): void;
    /** Variables for `getenv`. */
    environment?: Record<string, string>;
    /** Emscripten's own options, and whatever a back end reads. */
    [option: string]: unknown;
}

/** After a trap, a call throws. That engine's changes must then not be taken. */
interface Engine {
    /**
     * Comes first, and takes what follows `turnwise play`. After a fault, it blames and bans as on
     * the desktop, and fails once there have been five in a row. A line that was left unanswered is
     * then to be run again before any other call; its answer names the fault.
     */
    open(args: string[], fault?: Fault, subcommand?: "play" | "run"): Answer;
    run(line: string): Answer;
    /** Puts a file in the player's folder of mods, and swaps it in. A refusal changes nothing. */
    addMod(name: string, bytes: Uint8Array): Answer;
    removeMod(name: string): Answer;
    /** The names of the files in that folder. */
    mods(): string[];
    /** Calls a C function, whose first parameter is the WebHost. */
    call(name: string, ...args: (number | string | Uint8Array)[]): number;
    /** Of the open match's save, which is one whole file on return. */
    savePath(): string;
    /**
     * The files that have changed since the last call, with null for one that is gone. Those under
     * /home are the player's. Those under /tmp are only for the page's next worker.
     */
    takeChanges(): Map<string, KeptFile | null>;
    HEAPU8: Uint8Array;
    FS: { readFile(path: string): Uint8Array };
}

declare function createEngine(options: EngineOptions): Promise<Engine>;
